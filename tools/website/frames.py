"""Render each explorer at every combination of its steps, into the cache.

States that differ only in the first control share an opaque *keyframe*, in which that control has its
initial value. Each state has an *overlay*, which holds only the blocks that differ from its keyframe.
"""

import math
import multiprocessing
import pickle
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from pathlib import Path

from tqdm import tqdm

from helpers._cli.files import write_atomically
from helpers.explorers import Explorer
from helpers.explorers.renderer import FrameRenderer, Values

from . import images
from .cache import compute_digest, create_versioned_directory, list_package_files
from .execution import ExplorerUse
from .slider_steps import Steps, add_named_values, choose_base_steps, reduce_steps

FRAME_WIDTH_PX = 1_056
KEYFRAME_QUALITY, OVERLAY_QUALITY = 70, 50
MAX_FRAME_COUNT = 10_000  # for one explorer
KEYFRAME_SUFFIX, OVERLAY_SUFFIX, CAPTION_SUFFIX = ".key.webp", ".webp", ".txt"


@lru_cache(maxsize=32)
def _load_explorer(pickled_explorer: bytes) -> Explorer:
    return pickle.loads(pickled_explorer)


@dataclass(frozen=True)
class FrameSet:
    """The frames of one explorer. It holds a pickle, because only cloudpickle can serialize an explorer."""

    pickled_explorer: bytes
    steps: Steps
    cache_directory: Path

    @property
    def explorer(self) -> Explorer:
        return _load_explorer(self.pickled_explorer)

    def list_states(self) -> list[Values]:
        """Return every combination of the steps. The first control varies fastest."""
        names = list(self.steps)[::-1]
        combinations = product(*(self.steps[name] for name in names))
        return [dict(zip(names, values, strict=True)) for values in combinations]

    def get_keyframe_state(self, state: Values) -> Values:
        return state | dict(list(self.explorer.get_initial_values().items())[:1])

    def get_cache_path(self, state: Values, suffix: str) -> Path:
        return self.cache_directory / f"{compute_digest(sorted(state.items()))}{suffix}"

    def read_captions(self) -> list[str]:
        return [self.get_cache_path(state, CAPTION_SUFFIX).read_text() for state in self.list_states()]


@lru_cache(maxsize=1)
def _create_renderer(pickled_explorer: bytes) -> FrameRenderer:
    return _load_explorer(pickled_explorer).create_renderer(width_px=FRAME_WIDTH_PX)


def _render_batch(batch: tuple[FrameSet, list[Values]]) -> int:
    """Render states that share a keyframe, and return their count."""
    frame_set, states = batch
    state = frame_set.get_keyframe_state(states[0])
    try:
        renderer = _create_renderer(frame_set.pickled_explorer)
        keyframe = renderer.render_image(state)[0].convert("RGB")
        if not (path := frame_set.get_cache_path(state, KEYFRAME_SUFFIX)).exists():
            write_atomically(path, images.encode_webp(keyframe, KEYFRAME_QUALITY))
        for state in states:
            image, caption = renderer.render_image(state)
            overlay = images.encode_webp(
                images.create_overlay(image.convert("RGB"), keyframe), OVERLAY_QUALITY
            )
            write_atomically(frame_set.get_cache_path(state, OVERLAY_SUFFIX), overlay)
            # Written last: its presence marks the state as complete.
            write_atomically(frame_set.get_cache_path(state, CAPTION_SUFFIX), caption.encode())
    except OSError:
        raise
    except Exception as error:
        description = frame_set.explorer.description
        raise ValueError(f"The explorer “{description}” fails at {state}: {error!r}") from error
    return len(states)


def _list_missing_batches(frame_set: FrameSet) -> list[tuple[FrameSet, list[Values]]]:
    step_counts = {name: len(values) for name, values in frame_set.steps.items()}
    if (frame_count := math.prod(step_counts.values())) > MAX_FRAME_COUNT:
        raise ValueError(
            f"The explorer “{frame_set.explorer.description}” needs {frame_count:,} frames, and the limit is "
            f"{MAX_FRAME_COUNT:,}. Its step counts are {step_counts}: give it fewer controls, or name fewer "
            "values in its captions and its section."
        )
    states_by_keyframe = defaultdict(list)
    for state in frame_set.list_states():
        if not frame_set.get_cache_path(state, CAPTION_SUFFIX).exists():
            states_by_keyframe[repr(frame_set.get_keyframe_state(state))].append(state)
    return [(frame_set, states) for states in states_by_keyframe.values()]


def _create_frame_set(use: ExplorerUse, prose: list[str], cache_directory: Path, preview: bool) -> FrameSet:
    explorer = _load_explorer(use.pickled_explorer)
    steps = choose_base_steps(explorer, use.function_name)
    steps = add_named_values(explorer, reduce_steps(explorer, steps) if preview else steps, prose)
    return FrameSet(use.pickled_explorer, steps, cache_directory / compute_digest(use.pickled_explorer))


def render_frame_sets(
    uses: Iterable[ExplorerUse], cache_directory: Path, preview: bool = False
) -> dict[bytes, FrameSet]:
    """Render the frames that the cache lacks, and return a `FrameSet` for each pickled explorer.

    A caption may name a value that is not yet a step. That value is added, and its frames have captions
    too, so rendering repeats until the steps no longer change.
    """
    source_files = [Path(__file__), Path(images.__file__), *list_package_files("_cli", "checker")]
    directory = create_versioned_directory(cache_directory / "frames", source_files)
    uses_by_pickle = defaultdict(list)
    for use in uses:
        uses_by_pickle[use.pickled_explorer].append(use)
    pending = [
        _create_frame_set(group[0], [use.prose for use in group], directory, preview)
        for group in uses_by_pickle.values()
    ]
    frame_sets = {}
    with (
        tqdm(desc="Rendering frames", total=0) as progress,
        ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool,
    ):
        while pending:
            batches = [batch for frame_set in pending for batch in _list_missing_batches(frame_set)]
            progress.total += sum(len(states) for _, states in batches)
            for frame_count in pool.map(_render_batch, batches):
                progress.update(frame_count)
            rendered, pending = pending, []
            for frame_set in rendered:
                frame_sets[frame_set.pickled_explorer] = frame_set
                steps = add_named_values(frame_set.explorer, frame_set.steps, frame_set.read_captions())
                if steps != frame_set.steps:
                    pending.append(replace(frame_set, steps=steps))
    return frame_sets

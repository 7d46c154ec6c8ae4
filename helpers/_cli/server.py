"""Start JupyterLab on a course directory."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from ipykernel.kernelspec import write_kernel_spec
from jupyterlab.labapp import LabApp
from traitlets.config import Config

lazy from .present import configure_voila  # needs the extra `present`


def run_server(
    directory: Path, first_notebook: Path, presented_notebook: Path | None, jupyter_arguments: list[str]
) -> None:
    """Serve `directory` until interrupted. Open `presented_notebook` in Voilà, or else `first_notebook`."""
    # Inside JupyterLab's server Voilà is behind its token. Started alone, it would require none.
    url_path = Path("voila/render", presented_notebook) if presented_notebook else "lab/tree" / first_notebook
    arguments = [  # command-line arguments override the user's configuration files
        f"--LabApp.default_url=/{quote(url_path.as_posix())}",
        f"--ServerApp.root_dir={directory}",
        f"--FileContentsManager.root_dir={directory}",
        "--FileContentsManager.preferred_dir=",  # relative to root_dir
    ]
    config = Config(VoilaConfiguration={"file_allowlist": []})  # Voilà serves those files with no token
    if presented_notebook:
        configure_voila(config, first_notebook)
    os.chdir(directory)
    offline = {"mathjax_url": None, "mathjax_config": None}  # Voilà then uses its own copy of MathJax
    server = LabApp.initialize_server(
        [*arguments, *jupyter_arguments], config=config, tornado_settings=offline
    )
    with TemporaryDirectory() as kernel_directory:  # this Python takes priority over any other `python3`
        write_kernel_spec(Path(kernel_directory, "python3"))
        server.kernel_spec_manager.kernel_dirs.insert(0, kernel_directory)
        server.start()

"""Drive Jupyter servers, Chromium and Firefox, for the browser tests and the benchmark."""

import json
import math
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

BROWSER_PATHS = {
    "chromium": shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome"),
    "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
}
HOST = "127.0.0.1"
STARTUP_TIMEOUT_SECONDS = 90
PAGE_TIMEOUT_SECONDS = 120
LAB_SETTINGS = {
    # Keep every cell in the page, so that a slider can be found without scrolling to it.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
NOTEBOOK_PANEL = "jupyterapp.shell.currentWidget"
IS_NOTEBOOK_READY_JS = (
    f"window.jupyterapp && {NOTEBOOK_PANEL}?.sessionContext?.session?.kernel?.status == 'idle'"
    f" && {NOTEBOOK_PANEL}.isRevealed"
)


@dataclass(frozen=True)
class Server:
    address: str
    token: str
    pid: int

    def get_url(self, path: str) -> str:
        return f"{self.address}/{path}{'&' if '?' in path else '?'}token={self.token}"


def _find_free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def _run_listener(command: list[str], port: int, **options: Any) -> Iterator[int]:
    """Start `command`, yield its process ID once it listens on `port`, then terminate it."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        try:
            deadline = time.monotonic() + STARTUP_TIMEOUT_SECONDS
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command} did not listen on port {port}. Its output:\n{log.read()}")
                time.sleep(0.2)
            yield process.pid
        finally:
            process.terminate()
            process.wait(60)


@contextmanager
def run_server(command: list[str], directory: Path) -> Iterator[Server]:
    """Run a command that starts a Jupyter server, on a free local port and with a temporary configuration."""
    port, token = _find_free_port(), secrets.token_hex(16)
    config = {
        "ServerApp": {"ip": HOST, "port": port, "allow_root": True},
        "LabApp": {"open_browser": False, "expose_app_in_browser": True, "extension_manager": "readonly"},
    }
    files: dict[str, Any] = {"jupyter_server_config.json": config, "jupyter_lab_config.json": config}
    for plugin, settings in LAB_SETTINGS.items():
        files[f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"] = settings
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as config_directory:
        for name, content in files.items():
            path = Path(config_directory, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(content))
        environment = os.environ | {
            "JUPYTER_CONFIG_DIR": config_directory,
            "JUPYTER_DATA_DIR": config_directory,
            "JUPYTER_TOKEN": token,
        }
        with _run_listener(command, port, cwd=directory, env=environment) as pid:
            yield Server(f"http://{HOST}:{port}", token, pid)


@contextmanager
def launch_browser(browser_name: str) -> Iterator[Browser]:
    """Yield the installed browser that `browser_name`, a key of `BROWSER_PATHS`, names. It is headless."""
    if not (path := BROWSER_PATHS[browser_name]):
        raise FileNotFoundError(f"{browser_name} is not on the PATH")
    with sync_playwright() as playwright:
        if browser_name == "chromium":
            browser = playwright.chromium.launch(executable_path=path)
        else:  # this channel drives an unpatched Firefox, and PATH makes the relay run on this Python
            search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=Path(__file__).with_name("firefox_relay.py"),
                env={**os.environ, "PATH": search_path, "FIREFOX_PATH": path},
            )
        with browser:
            yield browser


def _create_page(browser: Browser) -> Page:
    """Return a page the size of a small projector's screen."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(1_000 * PAGE_TIMEOUT_SECONDS)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


@contextmanager
def open_browser_page(browser_name: str = "chromium") -> Iterator[Page]:
    with launch_browser(browser_name) as browser:
        yield _create_page(browser)


def create_notebook(directory: Path, *sources: str) -> str:
    """Write a notebook with these code cells to `directory`, and return its random file name."""
    name = f"{secrets.token_hex(4)}.ipynb"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, directory / name)
    return name


@dataclass(frozen=True)
class Lab:
    """A browser page that shows JupyterLab, served from `directory`."""

    page: Page
    server: Server
    directory: Path

    def open_new_window(self) -> Lab:
        assert self.page.context.browser is not None
        return replace(self, page=_create_page(self.page.context.browser))

    def execute_command(self, name: str, **arguments: Any) -> None:
        self.page.evaluate(
            "([name, x]) => jupyterapp.commands.execute(name, x).then(() => 0)", [name, arguments]
        )

    def open_notebook(self, path: str) -> None:
        self.page.goto(self.server.get_url(f"lab/tree/{path}?reset"))
        self.wait_for_kernel()

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(IS_NOTEBOOK_READY_JS)

    def run_all_cells(self) -> None:
        self.execute_command("notebook:run-all-cells")

    def run_new_notebook(self, *sources: str) -> None:
        """Open a new notebook that holds these cells, and run it."""
        self.open_notebook(create_notebook(self.directory, *sources))
        self.run_all_cells()

    def run_cell(self, index: int, wait: bool = True) -> None:
        notebook = f"{NOTEBOOK_PANEL}.content"
        self.page.evaluate(f"{notebook}.activeCellIndex = {index}; {notebook}.deselectAll()")
        promise = "window.cellEndTime = jupyterapp.commands.execute('notebook:run-cell')"
        promise += ".then(() => performance.now())"
        self.page.evaluate(promise if wait else f"void ({promise})")

    def shutdown_kernel(self) -> None:
        self.page.evaluate(f"{NOTEBOOK_PANEL}.sessionContext.shutdown()")


@contextmanager
def open_jupyterlab(directory: Path, browser_name: str = "chromium") -> Iterator[Lab]:
    command = [sys.executable, "-m", "jupyterlab"]
    with run_server(command, directory) as server, open_browser_page(browser_name) as page:
        yield Lab(page, server, directory)


# Sets window.imageShown, which resolves to the time of the frame that shows the next image, decoded.
WATCH_IMAGE_JS = """container => {
    const getImage = () => container.querySelector("img"), previousSource = getImage().src;
    window.imageShown = new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error("The image did not change within 60 s")), 60000);
        const observer = new MutationObserver(async () => {
            const image = getImage();
            if (!image || image.src == previousSource) return;
            try { await image.decode(); } catch { return; }  // a newer image replaced it
            observer.disconnect();
            requestAnimationFrame(() => { clearTimeout(timer); resolve(performance.now()); });
        });
        observer.observe(container, {subtree: true, childList: true, attributes: true});
    });
}"""
PREPARE_KEY_PRESS_JS = """control => {
    control.focus({preventScroll: true});
    addEventListener("keydown", event => { window.pressTime = event.timeStamp }, {once: true, capture: true});
}"""


def measure_key_press(container: Locator, control: Locator, key: str) -> float:
    """Press `key` on `control`, and return the milliseconds until `container` shows a new image."""
    control.evaluate(PREPARE_KEY_PRESS_JS)
    container.evaluate(WATCH_IMAGE_JS)
    container.page.keyboard.press(key)
    return container.page.evaluate("async () => await imageShown - pressTime")


def measure_drag(lab: Lab, move_count: int) -> tuple[float, int, bool]:
    """Drag the experiment's slider for p back and forth.

    Return the milliseconds to the last image, the number of images, and whether the last one is for the
    slider's value. The latency runs from the release, or from the end of a cell that outlasts it, since
    Jupyter queues a slider's messages while a cell runs.
    """
    page, container = lab.page, lab.page.locator(".explorer")
    image, slider = container.locator(".widget-image"), container.locator(".widget-slider").first
    image.wait_for()
    container.scroll_into_view_if_needed()
    slider.get_by_role("slider").hover()
    track = slider.locator(".noUi-base").bounding_box()
    assert track is not None
    image.evaluate(
        "image => { window.loadTimes = []; image.onload = () => loadTimes.push(performance.now()) }"
    )
    page.evaluate("addEventListener('mouseup', event => { window.releaseTime = event.timeStamp }, true)")
    page.mouse.down()
    for index in range(move_count):
        page.mouse.move(track["x"] + track["width"] * (0.5 + 0.45 * math.sin(index / 3)), track["y"])
    page.mouse.up()
    start_time = page.evaluate("async () => Math.max(releaseTime, await window.cellEndTime ?? 0)")
    page.wait_for_timeout(2_000)  # any later image counts as the last one
    readout = slider.locator(".widget-readout").inner_text()
    is_current = container.get_by_role("status").inner_text().startswith(f"p = {readout},")
    load_times = page.evaluate("loadTimes")
    return max(load_times[-1] - start_time, 0), len(load_times), is_current

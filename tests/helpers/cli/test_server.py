"""The command's server and a student's directory, in a real browser."""

import json
import shutil
import sys

import nbformat
import pytest

from tools.browser import (
    NOTEBOOK_PANEL,
    Lab,
    measure_key_press,
    open_browser_page,
    open_jupyterlab,
    run_server,
)

from .support import COMMAND, ROOT, START, START_WORKSHEET, append_text, is_same_file

pytestmark = pytest.mark.slow


def test_run_server_overrides_user_settings(tmp_path, directory, monkeypatch, browser_name):
    config_directory = tmp_path / "config"
    class_names = "ServerApp", "LabApp", "NotebookApp", "ContentsManager", "FileContentsManager"
    settings = {
        "preferred_dir": str(config_directory),
        "root_dir": str(config_directory),
        "default_url": "/lab",
    }
    stale_spec = {"argv": [str(tmp_path / "missing")], "display_name": "Old", "language": "python"}
    for name, content in {
        "jupyter_server_config.json": dict.fromkeys(class_names, settings),
        "kernels/python3/kernel.json": stale_spec,
        "kernels/other/kernel.json": stale_spec,
    }.items():
        (config_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (config_directory / name).write_text(json.dumps(content))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(config_directory))
    monkeypatch.setenv("JUPYTER_PATH", str(config_directory))
    with run_server([*COMMAND, str(directory)], tmp_path) as server, open_browser_page(browser_name) as page:
        page.goto(server.get_url(""))
        Lab(page, server, directory).wait_for_kernel()
        assert page.evaluate(f"{NOTEBOOK_PANEL}.context.path") == START.as_posix()
        kernels = page.request.get(server.get_url("api/kernelspecs")).json()["kernelspecs"]
        assert kernels["python3"]["spec"]["argv"][0] == sys.executable and "other" in kernels


def test_sync_while_jupyterlab_is_open(package, directory, run_copy, browser_name):
    for path in (START, START_WORKSHEET):
        shutil.copy(ROOT / path, package / path)
    run_copy()
    with open_jupyterlab(directory, browser_name) as lab:
        lab.open_notebook(START.as_posix())
        lab.run_all_cells()
        lab.page.locator(".explorer").first.wait_for()
        lab.execute_command("notebook:run-cell-and-insert-below")
        lab.execute_command("docmanager:save")
        assert "version" in nbformat.read(directory / START, 4).metadata.language_info
        lab.page.evaluate(f"{NOTEBOOK_PANEL}.model.cells.get(0).sharedModel.updateSource(0, 0, 'Unsaved. ')")
        append_text(package / START)
        assert "Updated" in run_copy() and is_same_file(package, directory, START)

        lab.page.keyboard.press("Control+s")
        lab.page.get_by_role("button", name="Overwrite").click()
        lab.page.wait_for_function(f"!{NOTEBOOK_PANEL}.model.dirty")
    append_text(package / START)
    assert "Kept yours" in run_copy()
    assert nbformat.read(directory / START, 4).cells[0].source.startswith("Unsaved.")


def test_course_directory_has_live_sliders_in_notebook_7(directory, run_copy, browser_name):
    run_copy()
    options = "--JupyterNotebookApp.open_browser=False", "--JupyterNotebookApp.expose_app_in_browser=True"
    command = [sys.executable, "-m", "notebook", *options]
    with run_server(command, directory) as server, open_browser_page(browser_name) as page:
        page.goto(server.get_url(f"notebooks/{START.as_posix()}"))
        frontend = Lab(page, server, directory)
        frontend.wait_for_kernel()
        frontend.run_all_cells()
        explorer = page.locator(".explorer").first
        explorer.locator("img").first.wait_for()
        measure_key_press(explorer, explorer.get_by_role("slider").first, "ArrowRight")

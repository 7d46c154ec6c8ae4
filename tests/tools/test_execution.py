import json
import sys

from nbformat import v4

from tools.execution import execute_notebook


def test_execute_notebook_ignores_stale_python3_kernel(tmp_path, monkeypatch):
    kernel_directory = tmp_path / "kernels" / "python3"
    kernel_directory.mkdir(parents=True)
    stale_spec = {"argv": [str(tmp_path / "missing")], "display_name": "Stale", "language": "python"}
    (kernel_directory / "kernel.json").write_text(json.dumps(stale_spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    source = "import os, sys; print(sys.executable, os.getcwd(), os.environ['GREETING'], sep='\\n')"
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source)])

    executed = execute_notebook(notebook, tmp_path, {"GREETING": "hello"})

    assert executed.cells[0].outputs[0].text.splitlines() == [sys.executable, str(tmp_path), "hello"]
    assert notebook.cells[0].outputs == []

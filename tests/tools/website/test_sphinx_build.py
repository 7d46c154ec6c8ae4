import base64
import io
import json

import pytest
from nbformat.v4 import new_code_cell
from PIL import Image

from tools.build import serialize_notebook
from tools.website.downloads import Downloads
from tools.website.outputs import OutputConverter
from tools.website.pages import build_notebook_page
from tools.website.sphinx_build import build_site

from .custom_notebook import MARKUP, NOTEBOOK_PATH, create_notebook, execute_and_render
from .site_utils import parse_page, read_script_value


@pytest.mark.slow
def test_build_site_publishes_custom_explorer_figures_and_text(tmp_path):
    png, site_directory = io.BytesIO(), tmp_path / "site"
    Image.new("RGB", (4, 4)).save(png, "PNG")
    notebook = create_notebook(
        "# Custom\n![pasted](attachment:a%20b.png) ![file](photo.png)\n\n"
        "<details><summary>If $x$</summary>\n\nSo.\n</details>"
    )
    notebook.cells[0].attachments = {"a b.png": {"image/png": base64.b64encode(png.getvalue()).decode()}}
    pyplot_source = "import matplotlib.pyplot as plt\n\nplt.plot([0, 1])\nplt.show()"
    notebook.cells.append(new_code_cell(pyplot_source, metadata={"alt": MARKUP}))
    executed, frame_sets = execute_and_render(notebook, tmp_path)
    for name in "photo.png", "private.png":
        (tmp_path / "notebooks" / name).write_bytes(png.getvalue())
    converter = OutputConverter(site_directory, frame_sets)
    page = build_notebook_page(
        NOTEBOOK_PATH, executed, converter, Downloads("course.whl", None), is_worksheet=False
    )
    contents = {"Custom": {NOTEBOOK_PATH: None}}
    build_site({NOTEBOOK_PATH: serialize_notebook(page)}, contents, tmp_path, site_directory)

    article = parse_page(site_directory / "notebooks/custom.html").article
    assert article.find("img", alt="pasted")["src"].startswith("data:image/png;base64,")
    assert (site_directory / "notebooks" / article.find("img", alt="file")["src"]).is_file()
    assert not list(site_directory.rglob("private.png"))
    assert article.select("summary .math")
    (figure,) = article.select("picture:has(source) img")
    assert figure["alt"] == MARKUP

    (captions_path,) = site_directory.rglob("captions.js")
    assert read_script_value(captions_path) == [f"{height}{MARKUP}" for height in (6, 3, 2)]
    assert article.form.find(role="status").text == f"3{MARKUP}"
    assert json.loads(article.form.script.string)["controls"][0]["label"] == MARKUP
    assert article.form["aria-label"] == MARKUP and not article.select("b[title]")

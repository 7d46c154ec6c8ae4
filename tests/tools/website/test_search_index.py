from bs4 import BeautifulSoup

from tools.website.search_index import index_passages

BODY = r"""
<h1>Title<a class="headerlink">#</a></h1><div class="toolbar"><p>Install it.</p></div>
<p id="own">The
risk <span class="math">\(R\)</span>.</p>
<h2>Terms<a class="headerlink">#</a></h2>
<table><tr><td><p>règle</p></td><td><p>rule</p></td></tr></table>
<details class="quiz-option"><summary><p>A. Wrong</p></summary><p>Not correct.</p></details>
<div class="cell_input"><pre>estens(p)</pre></div><div class="cell_output"><p>caption</p></div>
"""


def test_index_passages_returns_content_with_ids():
    body = BeautifulSoup(BODY, "html.parser")
    passages = index_passages(body)
    assert [passage[1:] for passage in passages] == [
        ["heading", "Title"],
        ["text", r"The risk \(R\)."],
        ["heading", "Terms"],
        ["text", "règle | rule"],
        ["code", "estens(p)"],
    ]
    assert [body.find(id=passage[0]).name for passage in passages] == ["h1", "p", "h2", "tr", "pre"]
    assert passages[1][0] == "own"

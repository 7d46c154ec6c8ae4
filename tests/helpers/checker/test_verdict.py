"""How a verdict is displayed."""

from bs4 import BeautifulSoup

from helpers import check

from .corpus import load_answer, run_cell

MARKUP = "<script>η≥漢</script>"


def test_repr_html_escapes_student_text(no_search):
    source = f"def m0(eta, eps):\n    print({MARKUP!r})\n    raise ValueError({MARKUP!r})"
    verdict = check(run_cell(source)["m0"])
    page = BeautifulSoup(verdict._repr_html_(), "html.parser")
    assert page.find("script") is None
    assert (
        page.get_text().count(MARKUP) == repr(verdict).count(MARKUP) == 3
    )  # the error, the line, the output


def test_repr_shows_reproduction_and_suspect_line(unlimited_diagnosis):
    verdict = check(load_answer("best_risk", old="1 - q", new="1 + q"))
    for text in repr(verdict), BeautifulSoup(verdict._repr_html_(), "html.parser").get_text():
        assert "best_risk(np.array([[0.75]]))" in text
        assert "np.minimum(q, 1 + q)" in text and "1 - q" not in text


def test_repr_folds_long_reproduction(no_search):
    verdict = check(
        load_answer(
            "grid_curves", old="test.append(testens(B, m", new="test.append(testens(B, m * (len(Y) < 50) + 1"
        )
    )
    assert len(verdict.reproduction) > 1_000 > len(repr(verdict).rpartition("paste")[2])
    assert BeautifulSoup(verdict._repr_html_(), "html.parser").details.pre.get_text() == verdict.reproduction

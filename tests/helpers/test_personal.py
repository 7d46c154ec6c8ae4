import pytest

from helpers.personal import make_personal_rng


def draw(student_id, assignment="exam"):
    return make_personal_rng(student_id, assignment).random()


def test_make_personal_rng_ignores_case_spaces_and_type():
    assert draw("AB 12") == draw(" ab12\n") == draw("ａｂ１２")
    assert draw(12) == draw("12")


def test_make_personal_rng_depends_on_id_and_assignment():
    assert len({draw("12"), draw("012"), draw("13"), draw("12", "retake")}) == 4


def test_make_personal_rng_is_stable():
    """An exam is marked on another machine, and maybe with another version."""
    assert draw("ab12") == 0.6327381386113609


@pytest.mark.parametrize("student_id", ["", "  ", None, ..., 1.5, True])
def test_make_personal_rng_rejects_missing_id(student_id):
    with pytest.raises(ValueError, match="student_id"):
        draw(student_id)

import pytest

from tools.marking.report import Row, Status, write_report

from .support import read_csv


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *[(name, f"'{name}") for name in ["=1+1", "+1", "-a", "@a", "\t=1", " =1", "007", "1e5", "1" * 16]],
        *[(name, name) for name in ["ada", "Zoé", "20271234", 'a,"b";\n=c']],
    ],
)
def test_write_report_keeps_names_as_text(name, expected, tmp_path):
    write_report(tmp_path / "a.csv", [Row(name, name, Status.NOT_GRADED, None, 20.0, "")])
    assert read_csv(tmp_path / "a.csv") == [
        {
            "student_id": expected,
            "source_file": expected,
            "status": "not_graded",
            "score": "",
            "max_score": "20",
            "flags": "",
        }
    ]

import pytest

from tools.marking.download import DownloadedFile
from tools.marking.naming import identify_owners

MOODLE = "Ada Lovelace_123_assignsubmission_file"


def identify(paths, patterns=()):
    files = [
        DownloadedFile(tuple(path.split("/")), 0, error="" if ".ipynb" in path else "x") for path in paths
    ]
    owners = identify_owners(files, "06_exercise_1", patterns)
    return {
        file.path: owners[file.parts].student_id + "?" * bool(owners[file.parts].alternative)
        for file in files
    }


@pytest.mark.parametrize(
    "expected",  # a question mark stands for the flag uncertain_name
    [
        {"ada/06_exercise_1 (1).ipynb": "ada", "bob/homework.ipynb": "bob", "cy/any name.ipynb": "cy"},
        {"bob/homework.ipynb": "bob"},
        {"bob/stats.ipynb": "bob"},
        {f"{MOODLE}/mine.ipynb": "Ada_Lovelace_123"},
        {f"ML_2027_1_work.zip/{MOODLE}/mine.ipynb": "Ada_Lovelace_123"},
        {f"x/{MOODLE}_/a.zip/b/c.ipynb": "Ada_Lovelace_123", "Al_1_assignsubmission_file_a.ipynb": "Al_1"},
        {"Zoé [N'Diaye], B_12_assignsubmission_file/a.ipynb": "Zoé_N_Diaye_B_12"},
        {"cd_14_900_09_1_work-1.ipynb": "cd_14", "ef_LATE_15_901_a.zip/work.ipynb": "ef_15"},
        {"ML_2027_1_work.zip/cd_14_900_work.ipynb": "cd_14", "ML_2027_1_work.zip/gh_1_2_a.ipynb": "gh_1"},
        {
            "ada.ipynb.json": "ada",
            "bob.ipynb.txt": "bob",
            "cy.tar.gz/work.ipynb": "cy",
            "di.IPYNB.ipynb": "di",
        },
        {"ada.ipynb": "ada", "ada (1).ipynb": "ada", "20271234.ipynb": "20271234", "=1+1.ipynb": "_1_1?"},
        {"ML.zip/ada.ipynb": "ada", "ML.zip/bob.ipynb": "bob", "late/cy.ipynb": "cy", "di.ipynb": "di"},
        {"ML.zip/group/ada/work.ipynb": "ada", "ML.zip/group/bob/x.ipynb": "bob"},
        {"download.zip/ada.ipynb": "ada"},
        {"ada/risk-course/00_start_here.ipynb": "ada", "ada/risk-course/03_regression.ipynb": "ada"},
        {"ada.zip/risk-notebooks/06_exercise_1.ipynb": "ada", "bob.zip/work.ipynb": "bob"},
        {"ada/06_exercise_1.ipynb": "ada", "ada/scratch.ipynb": "ada", "ada/proof.pdf": "ada"},
        {"ML.zip/ada.ipynb": "ada?"},
        {"a/ada.ipynb": "ada?", "a/bob.ipynb": "bob?", "cy/work.ipynb": "cy"},
        {"homework.ipynb": "homework?"},
    ],
    ids=lambda expected: next(iter(expected)),
)
def test_identify_owners_from_path(expected):
    assert identify(expected) == expected


def test_identify_owners_tries_custom_pattern_first():
    path = "work_ada_attempt_2027.ipynb"
    assert identify([path], [r"_(\w+)_attempt_"]) == {path: "ada"}

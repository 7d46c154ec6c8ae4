"""A CSV file as a spreadsheet saves it gives the clean file's result, or names the option to pass."""

import unicodedata

import numpy as np
import pytest

import helpers as h
from helpers.data import SPAM_PATH

CLEAN = "taille,âge,Décès\n1.5,20,1\n2.25,30,0\n"
EXPECTED = np.array([[1.5, 20], [2.25, 30]]), np.array([1, 0])
FRENCH = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def load_text(tmp_path):
    def load_content(content, **options):
        path = tmp_path / "mes données.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return h.load_dataset(path, "décès", **options)

    return load_content


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace(",", " , "),
        "\n" + CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("1\n", "1,\n").replace("0\n", "0,\n"),
    ],
)
def test_load_dataset_variant_equals_clean_file(load_text, content):
    for actual, expected in zip(load_text(content), EXPECTED, strict=True):
        np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLEAN.replace(",", ";"), {"sep": ";"}),
        (FRENCH, {"sep": ";", "decimal": ","}),
        (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
        (CLEAN.replace(",", "\t").encode("utf-16"), {"encoding": "utf-16", "sep": "\t"}),
        ("Enquête\n" + CLEAN, {"skiprows": 1}),
        ("Enquête,,\n,,\n" + CLEAN, {"skiprows": 2}),
        (",taille,âge,Décès\n0,1.5,20,1\n1,2.25,30,0\n", {"index_col": 0}),
        ("nom,taille,âge,Décès\na,1.5,20,1\nb,2.25,30,0\n", {"usecols": ["taille", "âge", "Décès"]}),
    ],
)
def test_load_dataset_error_names_each_missing_option(load_text, content, options):
    passed = {}
    for name, value in options.items():
        with pytest.raises(ValueError, match=f"{name}="):
            load_text(content, **passed)
        passed[name] = value
    np.testing.assert_equal(load_text(content, **passed), EXPECTED)


def test_load_dataset_text_labels_and_missing_features(load_text):
    X, y = load_text("a,b,décès\n,TRUE,oui \n,,\n2,FALSE, non\n")
    np.testing.assert_equal(X, [[np.nan, 1], [2, 0]])
    assert y.tolist() == ["oui", "non"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,décès\n", "no rows"),
        ("décès\n1\n", "no feature"),
        ("a,b\n1,2\n", r"not among the columns \['a', 'b'\]"),
        ("a,décès,décès\n1,1,1\n", "matches"),
        ("a,décès\n1,5,1\n2,5,0\n", "do not match its header"),
        ("a,décès\n1,1\n2,\n", "no label in 1 row.*row 2"),
        ("a,décès\n1,Oui\n2,oui\n", "spells one label as"),
        ("a,décès\n1,1\n?,0\n", r"na_values=\['\?'\]"),
        ("a,décès\ninf,1\n", "infinite"),
        ("a,b,décès\n1,,1\n", "'b' has no value"),
    ],
)
def test_load_dataset_invalid_table_raises(load_text, content, message):
    with pytest.raises(ValueError, match=message):
        load_text(content)


def test_load_dataset_matches_load_spam():
    X, y = h.load_dataset(SPAM_PATH, "spam")
    assert np.column_stack([X, y]) == pytest.approx(np.array(h.load_spam().tolist()))

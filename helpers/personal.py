"""Personal parameters: a student's ID determines the random numbers of their homework."""

import hashlib
import unicodedata

import numpy as np


def normalize_student_id(student_id: str | int) -> str:
    """Return `student_id` without spaces and in lower case, so that "AB 12" and "ab12" are one ID."""
    if isinstance(student_id, bool) or not isinstance(student_id, str | int):
        raise ValueError(f'student_id must be text in quotes, such as "20271234"; got {student_id!r}')
    normalized = "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())
    if not normalized:
        raise ValueError("student_id is empty: type your ID between the quotes, and run that cell again")
    return normalized


def make_personal_rng(student_id: str | int, assignment: str) -> np.random.Generator:
    """Return a Generator that depends only on `student_id` and on the name `assignment`.

    Draw with its `random` method: NumPy may change the other streams between versions.
    """
    digest = hashlib.sha256(f"{normalize_student_id(student_id)} {assignment}".encode()).digest()
    return np.random.Generator(np.random.PCG64(int.from_bytes(digest)))

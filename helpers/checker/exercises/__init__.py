"""The course's exercises. The catalog loads `EXERCISES` and `NUMBERS` from each `notebook_*` module."""

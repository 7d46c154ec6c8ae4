"""The bundled data sets."""

import helpers as h


def test_bundled_datasets_shapes():
    homes, messages = h.load_homes(), h.load_spam()
    assert (len(homes), homes[0].item()) == (932, (836, 2, 1.0, 59222))
    assert (len(messages), messages["spam"].sum()) == (4601, 1813)

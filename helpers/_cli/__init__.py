"""The parts of the `risk-notebooks` command: directory sync, server launch and presenting."""

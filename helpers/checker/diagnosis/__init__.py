"""Find the cause of a failed check. `causes.diagnose_failure` is the entry point."""

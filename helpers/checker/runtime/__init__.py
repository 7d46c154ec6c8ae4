"""Run the student's code under limits, without changing the notebook. Nothing here diagnoses a mistake."""

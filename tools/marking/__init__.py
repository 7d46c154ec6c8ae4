"""Assignments and grading, on top of nbgrader. `tools.assign` and `tools.grade` are the entry points.

source, private, validation, release    a worked notebook -> the file that students get
download, naming, collection            the platform's download -> submitted/STUDENT/ASSIGNMENT
restoration, runner, autograde          one submitted notebook -> its points and flags
grading, report                         a whole class, in parallel -> reports/ASSIGNMENT.csv
config, converters                      the connection to nbgrader
"""

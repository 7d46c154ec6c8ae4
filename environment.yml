# The dependencies are listed in pyproject.toml.
name: risk-notebooks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  - pip:
      - -e .[test]

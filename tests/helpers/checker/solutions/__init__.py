"""Students' answers, one module for each notebook. `corpus.py` discovers the modules, which define:

- RIGHT: {style: source}. The source defines right answers. A line marked `# picture` is never mutated.
- WRONG: rows (exercise name, style, old text, new text, expected mistake_id). "" expects no cause.
- EQUIVALENCE, optional: {exercise name: function(first result, second result, case) -> bool}, for the
  mutation tests of an exercise whose right answers can differ, such as a random one.
- CASE_GENERATORS, optional: {exercise name: function(rng) -> case}, in place of its `generate_case` there.
"""

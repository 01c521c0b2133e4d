"""Marks students' answers, and explains the first mistake in each.

An answer is read in stages that run one way, and none of them looks at the maze:

1. `parts` splits a file at labels such as `DFS path:`.
2. `lines` normalizes the notation, and tokenizes the text into labelled lines.
3. `tables`, `moves` and `answers` list the candidates: a table, moves, positions, "no path".
4. `answers` chooses one, or raises an error if they conflict.

Then:

- `paths` and `orders` mark a path or a visiting order. `labelled` picks the marker for a part, and
  `pasted` for text that could be either. `mark` has the result type and coordinate conventions.
- `exercises` finds the maze that an answer is for.
"""

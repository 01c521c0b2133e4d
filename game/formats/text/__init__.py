"""Readers of mazes in text.

`grid` (a symbol per tile), `thin` (drawn lines), `cells` and `movingai` each read one format from
decoded text, and `matrix` reads typed input. They share stages that run one way:

1. Tokenize. `arrays` finds array literals, `tokens` splits lines into cells, `table` separates the
   rows from the other lines, and `header` parses those. `symbols` holds the cells as an array.
2. List candidates, each with its evidence: `layout` (blocks, blanks and row width), `walls` and
   `ends`. These modules never decide.
3. Choose. `choose` takes the user's option or the one clear candidate, or raises `AmbiguousError`.
"""

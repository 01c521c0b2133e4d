"""The search screen's widgets and dialogs. They read `SolveModel` and call its methods.

- `query_bar`: the tools, ends, move rule and order. `board_drag`: dragging ends and walls.
- `history`: earlier queries. `wall_edits`: saving changed walls.
- `engine_choice`: the engine toggles and variants. `solver_dialogs`: a student's own code.
- `banners`: the quiz's question and the verdicts. `path_footer`: the maze's other paths.
- `clipboard`: copying paths, tables and the score.
"""

"""Teaching: step-by-step replays of searches, quizzes on them, and marking.

- `replay/`: a list of events laid out in time, whether an engine or a student's solver made it.
- `lessons`: each engine's pseudocode and texts. `lesson` defines their types.
- `wording`: states and moves in words. `quiz`, `step_table`: the quiz, and the table of steps.
- `queries`: one maze with other ends, walls or rules, and the searches' results on it.
- `all_paths`: listing a maze's paths.
- `marking/`: reading and judging students' answers. `solvers/`: running their code.
- `grading/`: collecting submissions, and testing programs on many mazes.
- `homework/`: tracing exercises for a class, with their sheets and key.
- `solver_timeline`: the replay of one run of their code.
"""

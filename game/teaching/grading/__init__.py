"""Collects a class's submissions, and grades their programs on many mazes.

- `submissions`: finds each student's files in directories and course sites' zips.
- `sources`: which of those files is a program, and which are its helpers.
- `programs`: compiles a submission, and runs it on one maze. `output` reads what it prints.
- `input_format`: the template for a program's standard input.
- `suite`: the built-in mazes. `shrinking`: reduces a maze on which a program fails.
- `grader`: puts these together for one student.
"""

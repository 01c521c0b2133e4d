"""The subcommands. Each has `configure(parser)`, and `run(options)`, which returns the exit status.

- `check`, `convert`, `generate`, `grade`, `homework`, `mark`, `solve`: the command of that name.
- `gradebook`: the parallel work, tables and feedback files of `grade` and `mark`.
- `window`: `clew`, `play`, `edit` and `watch`, which open the window.
- `arguments`, `output`, `class_options`: shared options for reading, for writing and for a class.
- `terminal`: messages and progress.
"""

EXIT_SUCCESS, EXIT_NO_PATH, EXIT_BAD_INPUT = range(3)

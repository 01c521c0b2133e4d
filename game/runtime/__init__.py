"""Infrastructure that is independent of mazes.

- `jit`: compiles kernels on demand. `jobs`: background threads.
- `user_files`: the user data directory and atomic writes. `json_store`: typed JSON files in it.
- `autosave`: the timer and the background writer of every autosave.
- `resources`: paths of bundled files. `images`: decodes an image within size limits.
- `i18n`: translation. `text`: sanitizes untrusted text. `shaping`: font fallback for any script.
- `clock`: the current date. `notebook`: the display hook for Jupyter.
- `system`: platform flags and termination signals.
- `errors`: the exception for invalid input. `crash`: the log of any other exception.
"""

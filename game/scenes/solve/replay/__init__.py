"""What the search screen and the carving screen share.

- `playback_screen`: the playback controls. `board_pointer`: the camera and the cursor.
- `saving`: PNG and GIF. `board_frame`: the numbers around a board.
"""

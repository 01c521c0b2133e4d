"""The play scene: levels, arbitrary mazes, the daily maze and the arcade.

opening.py        prepares a maze in a job, and opens its screen
board_screen.py   the base screen: movement, pointer input and camera
level_screen.py   plays one maze; level_hud.py draws its HUD, level_status.py its status line
replay_screen.py  replays a run, with pause and single steps
move_preview.py   selects the move for which the minotaur's reply is previewed
level_context.py  a maze's display name, world and navigation targets
hud.py, pause.py  elements that levels and the arcade share
importing.py      opens a maze that is dropped or pasted during play
board/            renders a run, with its sounds
result/           the result screen
arcade/           the arcade's screens
"""

from game.scenes.play.opening import open_scene

__all__ = ["open_scene"]

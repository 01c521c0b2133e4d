"""Art, sound and translations; installed as `game.assets`."""

"""The level editor's model. `game.scenes.edit` renders it and sends it input.

- `draft`: the level being edited, with undo. `changes`: the entries of its history.
- `tools/`: brush, line, fill, selection and mirror.
- `layout`: whole-board operations. `unique_tiles`: the entry, the minotaur and portals.
- `live_proof`: proves the draft in the background after each change.
- `edit_map`: what the brush would do on each tile. `locks`: tiles that suggestions must keep.
- `intended_route`: the designer's own solution, and the shortcut that bypasses it.
- `project`: a draft with its files. `saving` writes the user's file, `recovery` the autosave.
- `library`: the "My levels" directory and its trash. `pack_manifest`: a pack's order and details.
- `box`: a rectangle of tiles.
"""

"""Static analysis of a level.

- `proof`: runs every analysis, for the editor and `clew check`. `findings`: its messages.
- `reachability`: every reachable state, with its distance from the start and to an exit.
- `graph`: those states with their edges listed, for the analyses below.
- `gems`: whether one run can collect every gem, and the shortest such run.
- `goals`: the next goal of a solution, which a hint names.
- `luck`: the probability that a random walker wins. `difficulty`: a score from 0 to 10.
- `mechanics`: rules and pieces that make no difference, and the runs that bypass them.
- `edits`: par and the number of solutions after each of many edits.
- `suggestions`: edits that make a level harder or simpler, or remove a shortcut.
- `shortest_paths`: counts and lists the shortest paths. `route`: replays moves on a level.
- `openings`: the fewest walls to remove from an unsolvable level.
- `flood_fill`: the connected tiles of a mask.
"""

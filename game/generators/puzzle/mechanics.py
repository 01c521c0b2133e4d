"""The mechanics of a puzzle: the seed's choice, their prerequisites, their pieces and scenery."""

from collections.abc import Collection

from game.generators.rng import Rng, draw_index

PEN_SIZE = 3  # a junction and two doorways, or a short dead end
FORMAT_3_MECHANICS = frozenset(["plates", "crates", "scissors", "pen"])
MAX_CRATE_DOORWAYS = 40  # as on 11×11; in more corridors, crates have too many states

# What the seed chooses from if no mechanics are named. Adding a set would change released seeds.
_MECHANIC_SETS = (
    ("minotaur",),
    ("minotaur",),
    ("levers",),
    ("taut", "ice"),
    ("minotaur", "levers"),
    ("minotaur", "ice"),
    ("levers", "ice"),
    ("minotaur", "taut"),
)
# A mechanic has no effect without one of its prerequisites. If all are absent, the first is added.
_PREREQUISITES = (
    ("scissors", ("taut",)),
    ("pen", ("minotaur",)),
    ("pen", ("taut", "crates", "levers", "plates")),
    ("scissors", ("plates", "ice", "minotaur", "crates")),
    ("plates", ("taut", "crates", "minotaur")),
    ("crates", ("plates", "ice", "minotaur")),
)
_WORLDS = {  # the scenery; other sets get the palace
    frozenset(["minotaur"]): "labyrinth",
    frozenset(["levers"]): "clockwork",
    frozenset(["ice"]): "glacier",
    frozenset(["taut"]): "loom",
    frozenset(["taut", "ice"]): "loom",
    frozenset(["taut", "plates"]): "loom",
    frozenset(["taut", "plates", "scissors"]): "loom",
    frozenset(["crates", "plates"]): "clockwork",
    frozenset(["crates", "ice"]): "glacier",
    frozenset(["minotaur", "taut", "pen"]): "labyrinth",
}


def resolve_mechanics(rng: Rng, requested: Collection[str]) -> frozenset[str]:
    """Return `requested` with its prerequisites or, if it is empty, a set drawn from `rng`."""
    mechanics = set(requested or _MECHANIC_SETS[draw_index(rng, len(_MECHANIC_SETS))])
    for mechanic, prerequisites in _PREREQUISITES:
        if mechanic in mechanics and mechanics.isdisjoint(prerequisites):
            mechanics.add(prerequisites[0])
    return frozenset(mechanics)


def choose_world(mechanics: frozenset[str]) -> str:
    return _WORLDS.get(mechanics, "palace")


def choose_pieces(mechanics: frozenset[str], difficulty: int, doorway_count: int) -> bytes:
    """Return the symbols of the pieces for `mechanics` and `difficulty`, the two ends first.

    `doorway_count` limits the number of one-ways and crates.
    """
    pieces = b"SE"
    if "minotaur" in mechanics:
        pieces += b"M"
    if "levers" in mechanics:
        pieces += b"!=-!=-"[: 2 + (difficulty if len(mechanics) == 1 else difficulty // 3)]
    if mechanics == {"levers"} and difficulty > 2:
        # A lever can be pulled again, so a wrong move costs nothing unless a one-way follows it.
        pieces += b"><v^><v^"[: min(2 * difficulty - 2, doorway_count // 3)]
    if "taut" in mechanics and mechanics <= {"taut", "levers"}:
        # Without keys, the shortest path never crosses itself, so the thread has no effect.
        pieces += b"aA" + b"bB" * (difficulty > 2 and len(mechanics) == 1)
    if "ice" in mechanics:
        # Floor without ice stops a slide, and can hold the gem.
        pieces += b"." * (1 + difficulty // 2 if len(mechanics) == 1 else 1)
    has_other_weight = not mechanics.isdisjoint(["minotaur", "taut"])
    needs_two_crates = "taut" not in mechanics if "pen" in mechanics else not has_other_weight
    fits_two_crates = difficulty > 2 and ("ice" in mechanics or doorway_count <= MAX_CRATE_DOORWAYS)
    crate_count = ("crates" in mechanics) * (2 if needs_two_crates and fits_two_crates else 1)
    if "plates" in mechanics:
        plate_count = crate_count + has_other_weight
        if "taut" in mechanics and not crate_count:
            plate_count += 1 + (difficulty > 2 and mechanics <= {"taut", "plates", "scissors"})
        pieces += b"|" + b"_" * plate_count
    return pieces + b"$" * crate_count + b"x" * ("scissors" in mechanics)

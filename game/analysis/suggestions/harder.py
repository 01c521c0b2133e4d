"""A beam search for edits that make a level need more thought."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from game.analysis.edits import Edit
from game.analysis.proof import Proof
from game.analysis.suggestions.candidates import (
    MAX_PROOFS,
    PROOF_WORK,
    SUGGESTION_COUNT,
    Constraints,
    Suggestion,
    count_redundant_pieces,
    estimate_work,
    evaluate_edits,
    get_skippable_kinds,
    has_no_new_warning,
    list_edits,
    rate_thought,
)
from game.maze import Position
from game.runtime import jit
from game.runtime.jobs import checkpoint

DEFAULT_EDIT_COUNT = 3
_MIN_COMPILED_WORK = 2000
_BEAM_WIDTH = 8
_TILE_COST, _WARNING_COST = 0.15, 3  # in the units of `rate_thought`


def iterate_harder(
    base: Suggestion, constraints: Constraints, edit_count: int = DEFAULT_EDIT_COUNT
) -> Iterator[list[Suggestion]]:
    """Run a beam search, and yield the best suggestions after each of `edit_count` rounds.

    The beam may pass through worse levels, as no single edit improves a polished one.
    """
    beam, harder = [base], dict[Suggestion, float]()
    seen = set[frozenset[tuple[Position, int]]]()
    for round_index in range(edit_count):
        children = []
        # The first round must not wait for the compiler.
        with _select_jit_mode(base) if round_index else nullcontext():
            for parent_index, parent in enumerate(beam):
                checkpoint((round_index + parent_index / len(beam)) / edit_count)
                for edit in _shortlist_harder_edits(base, parent, constraints, len(beam)):
                    if (key := frozenset((parent.edit | edit).items())) not in seen:
                        seen.add(key)
                        children.append(parent.extend(edit))
        children = [child for child in children if _is_comparable(child, base)]
        for child in children:  # an edit is padding if a part of it gains as much
            gain = _compute_gain(child, base)
            if _is_harder(child, base) and not any(
                other.edit.items() <= child.edit.items() and other_gain >= gain
                for other, other_gain in harder.items()
            ):
                harder[child] = gain
        beam = _select_diverse(children, base, _BEAM_WIDTH)
        yield _select_diverse([*harder], base, SUGGESTION_COUNT)


def _shortlist_harder_edits(
    base: Suggestion, parent: Suggestion, constraints: Constraints, beam_width: int
) -> list[Edit]:
    """Return the edits of `parent` that are worth a proof: few solutions first, then high par."""
    edits = list_edits(parent, constraints, beam_width)
    results = [
        (edit, evaluation)
        for edit, evaluation in evaluate_edits(base, parent, edits)
        if (evaluation.par or 0) >= (base.proof.par or 0)
    ]
    results.sort(key=lambda pair: (pair[1].solutions or math.inf, -(pair[1].par or 0)))
    proof_count = (
        min(max(PROOF_WORK // estimate_work(base), 2 * _BEAM_WIDTH), MAX_PROOFS) // beam_width
    )
    return [edit for edit, _evaluation in results[:proof_count]]


def _is_comparable(suggestion: Suggestion, base: Suggestion) -> bool:
    """Return whether the proof of `suggestion` has the same figures checked as that of `base`."""
    proof = suggestion.proof
    return proof.difficulty is not None and (proof.luck is None) == (base.proof.luck is None)


def _compute_gain(suggestion: Suggestion, base: Suggestion) -> float:
    """Return the thought that `suggestion` adds to `base`, less a cost for its edits and flaws."""
    proof = suggestion.proof
    sealed_count = max(_count_unreachable_tiles(proof) - _count_unreachable_tiles(base.proof), 0)
    cost = _TILE_COST * (len(suggestion.edit) + 2 * sealed_count)
    cost += 0 if has_no_new_warning(proof, base.proof) else _WARNING_COST
    return rate_thought(proof) - rate_thought(base.proof) - cost


def _is_harder(suggestion: Suggestion, base: Suggestion) -> bool:
    """Return whether `suggestion` needs more thought than `base`, and has no new flaw."""
    new, old = suggestion.proof, base.proof
    if old.luck is not None and new.luck is not None and new.luck >= old.luck:
        return False
    if old.gem_par != old.par and new.gem_par == new.par:  # the gems must remain a detour
        return False
    return (
        has_no_new_warning(new, old)
        and get_skippable_kinds(new) <= get_skippable_kinds(old)
        and count_redundant_pieces(new) <= count_redundant_pieces(old)
        and _compute_gain(suggestion, base) > 0
    )


def _select_diverse(
    suggestions: list[Suggestion], base: Suggestion, count: int
) -> list[Suggestion]:
    """Return the best `count` of `suggestions` that differ from each other.

    Those that share over half of their changes with a better one only fill remaining slots.
    """
    gains = {suggestion: _compute_gain(suggestion, base) for suggestion in suggestions}
    ranked, selected = sorted(gains, key=lambda item: -gains[item]), list[Suggestion]()
    for max_overlap in (0.5, 1):
        for candidate in ranked:
            if (
                len(selected) < count
                and candidate not in selected
                and all(
                    len(candidate.edit.items() & other.edit.items())
                    <= max_overlap * min(len(candidate.edit), len(other.edit))
                    for other in selected
                )
            ):
                selected.append(candidate)
    return sorted(selected, key=lambda item: -gains[item])


def _count_unreachable_tiles(proof: Proof) -> int:
    return sum(len(f.positions) for f in proof.findings if f.kind.startswith("unreachable"))


def _select_jit_mode(base: Suggestion) -> AbstractContextManager[None]:
    """Compile for a long search, as its many small calls would never trigger that themselves."""
    work = (base.proof.states or 0) * base.level.symbols.size * SUGGESTION_COUNT
    return jit.force_mode("compiled") if work >= _MIN_COMPILED_WORK else nullcontext()

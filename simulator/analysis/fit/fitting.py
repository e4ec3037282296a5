"""The fits of a study's scenes: fresh ones, those that follow another's, and the cache of both."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Sequence
from typing import Final

import attrs

from simulator.analysis.batch import Batch, Fit
from simulator.analysis.fit import budget, dials
from simulator.analysis.fit.search import FRESH, REFIT, Search, Steps
from simulator.analysis.scenes import essence
from simulator.board import Board
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.schema import Data

FULL: Final = "full"
NONE: Final = "none"
_LOOK_ALIKE: Final = 30
"""A variant that plays this many fights exactly as the first does is not refitted."""
_FOR_ADDITIONS: Final = 2400
_FOR_TELLING: Final = 400
_SMALLEST_REFIT: Final = 2000
_REMEMBERED: Final = 2000
_cache: dict[bytes, Fit] = {}
_cache_lock: Final = threading.Lock()


@attrs.frozen(eq=False)
class Fitted:
    """A scene and its fit."""

    scene: Scene
    lines: Fit
    key: bytes
    """Stands for all that the fit was made from."""


class Fitter:
    """Fits the scenes of one study, which counts `counted` fights of each."""

    def __init__(self, seed: int, counted: int) -> None:
        self.seed = seed
        self.fights = budget.for_batch(counted)
        """What a fresh fit may play."""
        self.expected = 0
        """The fights that `batches` will come to, at a guess."""
        self.played = 0
        """Whoever plays its batches counts them here."""
        self._boards: dict[int, tuple[Data, Board]] = {}

    def batches(self, batches: Sequence[Batch]) -> Steps[list[Batch]]:
        """The batches with a fit on each arm. The stages of a gauntlet are each fitted afresh."""
        lists = {id(batch.arms): batch for batch in batches}
        allowances = {key: self._allowances(batch) for key, batch in lists.items()}
        remaining, arms = sum(map(sum, allowances.values())), {}
        for key, batch in lists.items():
            found: list[tuple[object, Fitted]] = []
            fits: list[Fit] = []
            for arm, fights in zip(batch.arms, allowances[key], strict=True):
                self.expected, remaining = self.played + remaining, remaining - fights
                if not self.fights or not any(map(dials.is_fitted, arm.document["fighters"])):
                    fits.append(())
                    continue
                kind = essence(self._scene(arm.document))
                fitted = next((each for other, each in found if other == kind), None)
                if fitted is None:
                    alone = not found or batch.party
                    fitted = yield from (
                        self.fresh(arm.document) if alone else self.following(arm.document, found[0][1], fights)
                    )
                    found.append((kind, fitted))
                fits.append(fitted.lines if any(fitted.lines) else ())
            arms[key] = tuple(attrs.evolve(arm, fitted=fit) for arm, fit in zip(batch.arms, fits, strict=True))
        return [attrs.evolve(batch, arms=arms[id(batch.arms)]) for batch in batches]

    def _allowances(self, batch: Batch) -> list[int]:
        share = self.fights if batch.party else budget.for_variant(self.fights, len(batch.arms) - 1)
        return [self.fights, *[share if batch.party or share >= _SMALLEST_REFIT else 0] * (len(batch.arms) - 1)]

    def fresh(self, document: Data) -> Steps[Fitted]:
        """A scene's own fit."""
        scene, key = self._scene(document), self._key(document)
        if (lines := _recall(key)) is None:
            search = Search(scene, self.seed, self.fights, dials.unfitted(scene))
            if self.fights and dials.kinds(scene):
                yield from search.weigh_cost()
                yield from search.improve(FRESH)
            lines = _remember(key, search.fit)
        return Fitted(scene, lines, key)

    def following(self, document: Data, first: Fitted, fights: int | None = None) -> Steps[Fitted]:
        """The fit of a variant: that of `first`, with any new weapons tried, and improved on within `fights`."""
        scene = self._scene(document)
        if scene.system is not first.scene.system:
            return (yield from self.fresh(document))
        fights = budget.for_variant(self.fights, 1) if fights is None else fights
        key = self._key(document, first.key, fights)
        if (lines := _recall(key)) is None:
            added = dials.additions(first.scene, scene)
            extra = min(_FOR_ADDITIONS, self.fights // 4) if added else 0
            search = Search(scene, self.seed, fights + extra, dials.carried(first.scene, first.lines, scene))
            alike = not fights or (yield from self._plays_alike(first, scene, search.fit))
            if extra or not alike:
                yield from search.weigh_cost()
            if extra:
                yield from search.try_additions(added, min(extra, search.left))
            if not alike:
                carried = search.fit
                yield from search.improve(REFIT)
                yield from self._keep_what_is_its_own(search, carried, first)
                if extra and search.fit != carried:  # A new weapon may have served only against the old plans.
                    yield from search.try_additions(added, extra // 2)
            lines = _remember(key, search.fit)
        return Fitted(scene, lines, key)

    def _keep_what_is_its_own(self, search: Search, carried: Fit, first: Fitted) -> Steps[None]:
        """Take back a side's new lines if they would serve it in `first` too.

        The first fit has merely missed those, and they would show as a difference between the variants.
        """
        scene, found = search.scene, search.fit
        there = Search(first.scene, self.seed, 0, first.lines)
        for side in range(len(scene.sides)):
            changed = dials.with_side(scene, carried, found, side)
            lent = dials.with_side(first.scene, first.lines, dials.carried(scene, found, first.scene), side)
            if changed != carried and lent != first.lines:
                own = yield from search.gain(carried, changed, side, _FOR_TELLING)
                if (yield from there.gain(first.lines, lent, side, _FOR_TELLING)) > own / 2:
                    search.fit = dials.with_side(scene, search.fit, carried, side)

    def _plays_alike(self, first: Fitted, scene: Scene, lines: Fit) -> Steps[bool]:
        """Whether a variant's change has no bearing on how its fights go, like a rule that never comes up."""
        before, after = Search(first.scene, self.seed, 0, first.lines), Search(scene, self.seed, 0, lines)
        for fights in (2, _LOOK_ALIKE):
            usual = yield from before.side_by_side([first.lines], fights)
            if usual != (yield from after.side_by_side([lines], fights)):
                return False
        return True

    def _scene(self, document: Data) -> Scene:
        known = self._boards.get(id(document["map"]))
        scene = build_scene(document, known[1] if known else None)
        self._boards[id(document["map"])] = document["map"], scene.board
        return scene

    def _key(self, document: Data, *more: object) -> bytes:
        bare = {**document, "map": {**document["map"], "picture": None}}
        return hashlib.blake2b(repr((bare, self.seed, self.fights, *more)).encode(), digest_size=16).digest()


def _recall(key: bytes) -> Fit | None:
    with _cache_lock:
        return _cache.get(key)


def _remember(key: bytes, fit: Fit) -> Fit:
    with _cache_lock:
        _cache[key] = fit
        if len(_cache) > _REMEMBERED:
            del _cache[next(iter(_cache))]
    return fit

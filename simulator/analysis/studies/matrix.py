"""Every weapon against every other, on one body at equal skill."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import Final

import attrs

from simulator.analysis import stats
from simulator.analysis.batch import Arm, Batch, Fit
from simulator.analysis.figures import WAITING, Reading, cell_rate, draw_warnings, rate, spelled
from simulator.analysis.fit import budget
from simulator.analysis.fit.fitting import FULL, Fitter
from simulator.analysis.opponents import Bout, Opponents, blaming, bouts
from simulator.analysis.results import Figure, Result, Sample, Table
from simulator.analysis.scenes import fighter_of, in_place_of, variant
from simulator.analysis.search import defaults
from simulator.analysis.study import Preparing, Study
from simulator.analysis.tally import Ledger
from simulator.analysis.training import equally_skilled
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data, complete, without
from simulator.validation import match
from simulator.wording import capitalised, listed

FIGHTS: Final = 400
MAX_WEAPONS: Final = 40
_FOR_FITS: Final = 150_000
_PARTIAL: Final = "Some pairs have not met yet, so the order may mislead."
_NAMED_COLUMNS: Final = 6
"""With more weapons, the columns are numbered, so that they stay narrow."""


class Matrix(Study):
    """A fighter against a copy of itself, each with one weapon and no other. Each pair plays `fights` times in all.

    Without `weapons`, it takes all that can be picked up, and the scene's own. Of `opponents`, it uses the maps and
    the distances.
    """

    def __init__(
        self,
        scene: Scene,
        fighter: str,
        weapons: Sequence[str] = (),
        opponents: Opponents | None = None,
        fights: int = FIGHTS,
        seed: int = 0,
    ) -> None:
        super().__init__([scene.document], fights, seed)
        self.scene = scene
        self.body = scene.document["fighters"][fighter_of(scene, fighter)]
        self.warnings: list[str] = []
        self.sheets = self._armed(weapons)
        self.names = list(self.sheets)
        mirror = attrs.evolve(opponents or Opponents(), foes=(self.body,), alone=True)
        self.duels = [_duel(bout) for bout in bouts(scene, self.body["name"], mirror)]
        self.pairs = list(combinations_with_replacement(self.names, 2))
        self.for_each_seating = math.ceil(fights / (2 * len(self.duels)))

    def _armed(self, wanted: Sequence[str]) -> dict[str, Data]:
        """The body with each weapon."""
        system, sheets = self.scene.system, {}
        hands, known = [each.key for each in defaults.hands(system)], defaults.weapons(system).load()
        own = [each["name"].casefold() for each in self.scene.document.get("weapons", ())]
        names = [match(name, known, "weapon", "weapon") for name in wanted] or [*defaults.armory(system)[0], *own]
        if len(set(names)) > MAX_WEAPONS:
            raise InputError(f"that is {len(set(names)):,} weapons; name at most {MAX_WEAPONS} of them", "weapon")
        bare = without(self.body, *hands, *defaults.grips(system), *(each.key for each in defaults.stowed(system)))
        usual = system.check_sheet(complete(system.sheet, bare))
        for name in dict.fromkeys(names):
            sheet = equally_skilled(system, self.body, {**bare, hands[0]: name})
            try:
                warnings = system.check_sheet(complete(system.sheet, sheet))
            except InputError as error:
                if wanted:
                    raise InputError(error.cause, "weapon") from None
                self.warnings.append(f"Left out: {error.cause}.")
                continue
            sheets[known[name]["name"]] = sheet
            self.warnings += [
                f"{capitalised(each.removeprefix(f'{hands[0]}: '))}." for each in warnings if each not in usual
            ]
        if len(sheets) < 2:
            raise InputError("a matrix needs at least two different weapons", "weapon")
        return sheets

    def _document(self, duel: Scene, first: str, second: str) -> Data:
        seats = zip(duel.document["fighters"], (first, second), strict=True)
        return {**duel.document, "fighters": [in_place_of(seat, self.sheets[name]) for seat, name in seats]}

    def fit_size(self) -> int:
        return min(self.fights, budget.counted_for(_FOR_FITS // (len(self.pairs) - len(self.names))))

    def fit_batches(self, fitter: Fitter) -> Preparing[list[Batch]]:
        """Each pair has one fit, and plays from both seats of every duel on dice of its own."""
        fitter.expected, batches = fitter.fights * (len(self.pairs) - len(self.names)), list[Batch]()
        for first, second in self.pairs:
            fit: Fit = ()
            if fitter.fights and first != second:
                fit = (yield from fitter.fresh(self._document(self.duels[len(self.duels) // 2], first, second))).lines
            for duel in self.duels:
                for arm in (
                    Arm(self._document(duel, first, second), 0, fitted=fit),
                    Arm(self._document(duel, second, first), 1, fitted=fit[::-1]),
                ):
                    batches.append(Batch((arm,), self.seed, len(batches), detailed=False))
        return batches

    def phases(self) -> Iterator[Mapping[int, int]]:
        """A rough picture of the whole comes first."""
        for fights in (self.for_each_seating // 5, self.for_each_seating):
            yield dict.fromkeys(range(len(self.batches)), fights)

    def expected(self, ledger: Ledger) -> int:
        return self.for_each_seating

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        cells, size = _Cells(self.names), 2 * len(self.duels)
        for number, (batch, ledger) in enumerate(zip(self.batches, ledgers, strict=True)):
            cells.add(*self.pairs[number // size], batch, ledger)
        ranked = sorted(self.names, key=lambda name: -(cells.overall(name).value or 0))
        dominant = [name for name in ranked if all(cells.beats(name, other) for other in ranked if other != name)]
        dominated = {name: by[0] for name in ranked if (by := [e for e in ranked if cells.dominates(e, name)])}
        numbered = len(ranked) > _NAMED_COLUMNS
        heads = {name: str(place) if numbered else name for place, name in enumerate(ranked, 1)}
        flags = {name: f"dominated by {heads[by]}" for name, by in dominated.items()}
        flags |= dict.fromkeys(dominant, "dominant")
        rows = tuple(
            (
                Figure(f"{heads[name]}. {name}" if numbered else name),
                cells.overall(name),
                Figure(flags.get(name, "")),
                *(cells.cell(name, other) for other in ranked),
            )
            for name in ranked
        )
        note = (
            "How often the row beats the column. A dominant weapon clearly beats every other. A dominated one clearly "
            "loses to the weapon named, and does clearly better than it against none."
        )
        warnings = [*self.warnings, *draw_warnings(ledger.tallies[0] for ledger in ledgers)]
        if self.fit == FULL and budget.for_batch(self.fights) and not budget.for_batch(self.fit_size()):
            warnings.append("The bots were not fitted, as there are too many pairs. Name fewer weapons to fit them.")
        data = {
            "fighter": self.body["name"],
            "names": ranked,
            "wins": [[cells.cell(name, other).value for other in ranked] for name in ranked],
            "overall": [cells.overall(name).value for name in ranked],
            "dominant": dominant,
            "dominated": dominated,
            "fights": min(cells.fights[pair] for pair in self.pairs if pair[0] != pair[1]),
        }
        verdict = f"The {ranked[0]} wins most, {spelled(rows[0][1])} over all others"
        verdict += ", and clearly beats each of them." if dominant else ", but does not clearly beat each of them."
        verdict += f" Dominated: {listed(list(dominated)[::-1], 4)}." if dominated else " No weapon is dominated."
        return Result(
            "matrix",
            f"Weapon against weapon, in the hands of {self.body['name']}",
            verdict if data["fights"] else _PARTIAL if any(cells.fights.values()) else WAITING,
            data,
            tuple(warnings),
            tables=(
                Table("matrix", "Weapons", ("Weapon", "Overall", "Flag", *heads.values()), rows, note, shaded=True),
            ),
        )


def _duel(bout: Bout) -> Scene:
    """The fighter and its copy alone, with neither on the players' side, which some rules favour."""
    document = bout.scene.document
    fighters = [without(document["fighters"][id], "hidden", "start") for id in (bout.id, -1)]
    with blaming(bout.label):
        return variant(bout.scene, {**without(document, "players", "surprised"), "fighters": fighters})


class _Cells:
    """The wins of each weapon over each other."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        pairs = [(one, other) for one in names for other in names]
        self.wins, self.fights = dict.fromkeys(pairs, 0), dict.fromkeys(pairs, 0)
        self.samples: dict[tuple[str, str], Sample | None] = {}
        self._sure = stats.z_for(len(names) * (len(names) - 1) // 2)

    def add(self, first: str, second: str, batch: Batch, ledger: Ledger) -> None:
        tally, seat = ledger.tallies[0], batch.arms[0].side
        for pair, side in (((first, second), seat), ((second, first), 1 - seat)):
            self.wins[pair] += tally["win", side]
            self.fights[pair] += tally.fights
            if not self.samples.get(pair):
                label = f"The {pair[0]} beats the {pair[1]}"
                self.samples[pair] = Reading(batch, 0, tally).sample(("win", side), "/".join(pair), label)

    def cell(self, one: str, other: str) -> Figure:
        found = rate(self.wins[one, other], self.fights[one, other], self.samples.get((one, other)))
        return found if found.value is None else attrs.evolve(found, text=cell_rate(found.value))

    def overall(self, name: str) -> Figure:
        pairs = [(name, other) for other in self.names if other != name]
        return rate(sum(self.wins[pair] for pair in pairs), sum(self.fights[pair] for pair in pairs))

    def beats(self, one: str, other: str) -> bool:
        """Beyond what luck gives one of all the pairs."""
        won, lost = self.wins[one, other], self.wins[other, one]
        return stats.wilson(won, won + lost, self._sure)[0] > 0.5

    def dominates(self, one: str, other: str) -> bool:
        thirds = (third for third in self.names if third not in (one, other))
        return self.beats(one, other) and not any(self._does_better(other, one, third) for third in thirds)

    def _does_better(self, one: str, other: str, third: str) -> bool:
        counts = [each[name, third] for name in (one, other) for each in (self.wins, self.fights)]
        return not (counts[1] and counts[3]) or stats.unpaired(counts[0], counts[1], counts[2], counts[3])[0] > 0

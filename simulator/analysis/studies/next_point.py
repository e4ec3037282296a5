"""Where does the next point go? Each single improvement to a fighter, against the fighter as it is."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import attrs

from simulator.analysis.batch import Arm, Batch
from simulator.analysis.details import foe_table
from simulator.analysis.figures import WAITING, Reading, bounds, draw_warnings, is_gain, samples_of, spelled
from simulator.analysis.opponents import Opponents, bouts, scenes_of
from simulator.analysis.results import CHANGE, Chart, Figure, Headline, Point, Result, Series, Table
from simulator.analysis.scenes import fighter_of, variant, with_fighter
from simulator.analysis.search.defaults import can_be_picked_up
from simulator.analysis.studies.compare import Standings
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.analysis.training import untrained
from simulator.analysis.varying import with_value
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data, Field, Kind
from simulator.wording import capitalised

_KINDS = (
    ("points", "Change in win rate for one more point", "", False),
    ("gear", "Change in win rate with other gear", "As for gear, ", True),
)


@attrs.frozen
class Gain:
    """One way to improve a fighter."""

    label: str
    path: str
    value: object
    tries: tuple[Data, ...]
    """The improved fighter. If that is not legal, the next is tried."""
    gear: bool = False
    """It is a change of gear, which costs no point."""


def _plus_one(fighter: Data, keys: tuple[str, ...], label: str, now: int | None, field: Field) -> Iterator[Gain]:
    if now is not None and now + 1 <= field.high:
        yield Gain(f"{label} {now} → {now + 1}", ".".join(keys), now + 1, (with_value(fighter, keys, now + 1),))


def _words(data: object) -> set[str]:
    """All the text values in some plain data."""
    if isinstance(data, Mapping | list | tuple):
        return {word for each in (data.values() if isinstance(data, Mapping) else data) for word in _words(each)}
    return {data} if isinstance(data, str) else set()


def _scores(scene: Scene, sheet: Data, field: Field) -> list[str]:
    """The scores that can matter: all but those that serve only for gear which the fighter does not have."""
    gear = [each for each in scene.system.sheet if each.catalogue is not None]
    carried = _words([sheet[each.key] for each in gear])
    sold = _words([each.catalogue.load() for each in gear if each.catalogue])
    usual = {
        part.default for each in gear if each.catalogue for part in each.catalogue.fields if part.kind is Kind.CHOICE
    }
    idle = sold - carried - usual if carried else set()
    return list(dict.fromkeys([*sheet[field.key], *(name for name in field.choices if name not in idle)]))


def _gear(scene: Scene, fighter: Data, field: Field) -> Iterator[Gain]:
    assert field.catalogue is not None
    later = scene.system.sheet[scene.system.sheet.index(field) + 1 :]
    hands = [each.key for each in later if each.kind is Kind.ENTRY and each.catalogue is field.catalogue]
    grips = [each.key for each in later if each.kind is Kind.BOOL]
    for name, entry in field.catalogue.load().items():
        if fighter.get(field.key) != name and can_be_picked_up(entry):
            armed = {**fighter, field.key: name}
            tries = [{k: v for k, v in armed.items() if k not in drop} for drop in ([], hands, grips, hands + grips)]
            yield Gain(f"{field.label}: {entry['name']}", field.key, name, tuple(tries), True)


def gains(scene: Scene, id: int) -> Iterator[Gain]:
    """Every single improvement that the system declares with `Field.trains`."""
    fighter, sheet = scene.document["fighters"][id], scene.entries[id].sheet
    for field in scene.system.sheet:
        now = sheet[field.key]
        if field.kind is Kind.TABLE:
            for part in field.fields:
                if part.kind is Kind.INT and (field.trains or part.trains):
                    yield from _plus_one(fighter, (field.key, part.key), part.label, now[part.key], part)
        elif not field.trains:
            continue
        elif field.kind is Kind.INT:
            now = scene.start().fighters[id].max_hp if now is None and field.key == "hp" else now
            yield from _plus_one(fighter, (field.key,), field.label, now, field)
        elif field.kind is Kind.SCORES:
            for name in _scores(scene, sheet, field):
                yield from _plus_one(fighter, (field.key, name), name.capitalize(), now.get(name, field.default), field)
        elif field.kind is Kind.NAMES:
            for name in (name for name in field.choices if name not in now):
                yield Gain(
                    f"{field.label}: add {name}", field.key, [*now, name], ({**fighter, field.key: [*now, name]},)
                )
        elif field.kind is Kind.ENTRY:
            yield from _gear(scene, fighter, field)


class NextPoint(Study):
    """The change in its side's win rate for each improvement to one fighter, best first.

    It plays `fights` against each foe on each map, shared among the distances. Without `gear`, it tries only points.
    """

    def __init__(
        self,
        scene: Scene,
        fighter: str,
        fights: int = 1000,
        seed: int = 0,
        opponents: Opponents | None = None,
        gear: bool = True,
    ) -> None:
        self.met = bouts(scene, fighter, opponents or Opponents())
        super().__init__(scenes_of(scene, self.met), fights, seed)
        self.fights = math.ceil(fights * len({bout.name for bout in self.met}) / len(self.met))
        self.scene = scene
        self.id = fighter_of(scene, fighter)
        self.gains: list[Gain] = []
        self.variants = [scene.document]
        """The scene as it is, and then with each gain."""
        for gain in gains(scene, self.id):
            if gear or not gain.gear:
                self._admit(gain)
        if not self.gains:
            raise InputError(f"nothing on the sheet of {scene.entries[self.id].name} can be improved", "fighter")
        for lane, bout in enumerate(self.met):
            placed = (bout.with_build(each["fighters"][self.id]).document for each in self.variants)
            arms = tuple(Arm(each, bout.side) for each in (self.variants if bout.scene is scene else placed))
            self.batches.append(Batch(arms, seed, lane, detailed=False))
        self._foes = foe_table(self.met)

    def _admit(self, gain: Gain) -> None:
        for fighter in gain.tries:
            with suppress(InputError):
                self.variants.append(variant(self.scene, with_fighter(self.scene.document, self.id, fighter)).document)
                gone = [f for f in self.scene.system.sheet if gain.tries[0].get(f.key) and f.key not in fighter]
                unskilled = untrained(self.scene.system, self.scene.document["fighters"][self.id], fighter)
                notes = [f"no {field.label.lower()}" for field in gone] + ["untrained"] * bool(unskilled)
                label = ", ".join([gain.label, *notes])
                self.gains.append(attrs.evolve(gain, label=label))
                return

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {0: ["As it is", *(gain.label for gain in self.gains)]}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        name, tallies = self.scene.entries[self.id].name, ledgers[0].tallies
        standings = Standings(self.batches, ledgers, range(len(tallies)))
        ranked = standings.ranked(range(1, len(tallies)))

        def share(arm: int, kind: str, key: str, label: str) -> Figure:
            reads = (
                Reading(batch, arm, each.tallies[arm], key, label)
                for batch, each in zip(self.batches, ledgers, strict=True)
            )
            return standings.share(arm, kind, [read.wins() if kind == "win" else read.losses() for read in reads])

        now, lost = (share(0, kind, "now", "As it is") for kind in ("win", "loss"))
        rows, data = [], []
        for arm in ranked:
            gain = self.gains[arm - 1]
            wins = share(arm, "win", str(arm), gain.label)
            gap = attrs.evolve(standings.gap(arm, 0), sample=wins.sample)
            rows.append((Figure(gain.label), gap, wins))
            found = {"win_rate": wins.value, "difference": gap.value, "interval": bounds(gap)}
            data.append({"name": gain.label, "path": gain.path, "value": gain.value, **found})
        charts, leaders, verdicts = [], [], []
        # Apart, because a wrong weapon loses ten times what a point gains, and would flatten the points' bars.
        for key, title, opening, gear in _KINDS:
            if own := [(arm, row) for arm, row in zip(ranked, rows, strict=True) if self.gains[arm - 1].gear == gear]:
                bars = Series("Change", tuple(Point(row[0].text, n, row[1]) for n, (_, row) in enumerate(own)))
                charts.append(Chart(key, title, "bars", CHANGE, (bars,)))
                leaders.append(Headline(bars.points[0].label, bars.points[0].figure))
                verdict = opening + self._verdict(standings, [arm for arm, _ in own])
                verdicts.append(capitalised(verdict))
        note = "Changes are in percentage points of the side's win rate, on the same dice."
        return Result(
            "next-point",
            f"Where the next point of {name} goes",
            " ".join(verdicts) if standings.fights else WAITING,
            {"fighter": name, "fights": standings.fights, "win_rate": now.value, "options": data},
            (*self._warnings(), *draw_warnings(ledger.tallies[0] for ledger in ledgers)),
            (Headline("Wins as it is", now), *leaders),
            (Table("options", "Options", ("Option", "Change", "Wins"), tuple(rows), note), self._foes),
            tuple(charts) if standings.fights else (),
            samples=samples_of(now, lost, rows[0][2]),
        )

    def _warnings(self) -> list[str]:
        return list(dict.fromkeys(each for bout in self.met for each in (*bout.warnings, *bout.scene.warnings)))

    def _verdict(self, standings: Standings, ranked: list[int]) -> str:
        if not standings.fights:
            return WAITING
        # The best of many options is partly the luckiest, so it must clear a higher bar.
        helpful = [arm for arm in ranked if standings.beats(arm, 0, len(ranked))]
        best = (helpful or ranked)[0]
        label, gain = self.gains[best - 1].label, spelled(standings.gap(best, 0))
        if standings.total(best, "win") <= standings.total(0, "win"):
            return "no option did better than the sheet as it is."
        if not helpful:
            return f"“{label}” leads with {gain}, but as the best of {len(ranked)} that is too close to call."
        rival = next((arm for arm in ranked if arm != best), best)
        if rival != best and not is_gain(standings.gap(best, rival)):
            return f"“{label}” gains {gain}, but against “{self.gains[rival - 1].label}” it is too close to call."
        return f"“{label}” gains the most: {gain}."

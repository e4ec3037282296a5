"""Variants of one fighter, against several foes on several maps."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from simulator.analysis.details import foe_table, sheet_of
from simulator.analysis.opponents import Bout, Opponents, blaming, bouts, scenes_of
from simulator.analysis.results import Figure, Result, Table
from simulator.analysis.scenes import PLACE_KEYS, fighter_of
from simulator.analysis.studies.compare import Comparison, Matchup, Standings
from simulator.analysis.tally import Ledger
from simulator.analysis.training import untrained
from simulator.analysis.variants import Build, drawbacks, other_gear
from simulator.analysis.varying import find_knob
from simulator.analysis.why import WATCHED, Conduct, greatest_difference, why_tables
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.encounter_keys import PART_KEYS
from simulator.schema import Data, without
from simulator.wording import listed


def changed_build(scene: Scene, fighter: str, name: str, changes: Mapping[str, Any]) -> Build:
    """A clone of a fighter with some values changed, each named by its path on the sheet, such as "skills.evade"."""
    id, document = fighter_of(scene, fighter), scene.document
    with blaming(name):
        for path, value in changes.items():
            knob = find_knob(scene, f"fighters.{scene.entries[id].name}.{path.strip()}")
            if not knob.keys:
                raise InputError("a variant changes one fighter's sheet, not the number of fighters", path)
            document = knob.changed(scene, document, knob.clean(value))
    return Build(name, document["fighters"][id])


def compare_builds(
    scenes: Sequence[Scene],
    fighter: str,
    builds: Sequence[Build],
    foes: Sequence[Data] = (),
    fights: int = 1000,
    seed: int = 0,
    alone: bool = False,
    distances: Sequence[float] = (),
    decide: bool = False,
) -> Comparison:
    """Play each build in the place of `fighter` of the first scene, on the map of every scene; see `Opponents`."""
    opponents = Opponents(foes, [scene.document for scene in scenes if len(scenes) > 1], distances, alone)
    return builds_against(scenes[0], fighter, builds, opponents, fights, seed, decide)


def with_gear(system: System, original: Data, builds: Sequence[Build]) -> list[Build]:
    """Some builds, and then one for each other item that the fighter can use."""
    found = list(builds)
    for variant in other_gear(system, original):
        build = variant.build(system, original)
        found += [build] * all(each.fighter != build.fighter for each in found)
    return found


def builds_against(
    scene: Scene,
    fighter: str,
    builds: Sequence[Build],
    opponents: Opponents,
    fights: int = 1000,
    seed: int = 0,
    decide: bool = False,
) -> Comparison:
    """Play each build in the place of `fighter` against some opponents. Differences are from the first build."""
    return _Builds(scene, fighter, builds, opponents, fights, seed, decide)


def _sheet_warnings(system: System, original: Data, builds: Sequence[Build]) -> list[str]:
    """Each of the builds' `drawbacks` once, and any weapon that a build has no skill with."""
    held_back: dict[str, list[str]] = {}
    for build in builds:
        for drawback in drawbacks(system, build.fighter):
            held_back.setdefault(drawback, []).append(f"“{build.name}”")
    warnings = [f"{listed(names, 3)}: {drawback}" for drawback, names in held_back.items()]
    for build in builds:
        if weapons := untrained(system, original, build.fighter):
            warnings.append(f"“{build.name}” has no skill with the {' or the '.join(weapons)}.")
    return warnings


class _Builds(Comparison):
    """Reports one grid of build by foe, and why the best one wins."""

    def __init__(
        self,
        scene: Scene,
        fighter: str,
        builds: Sequence[Build],
        opponents: Opponents,
        fights: int,
        seed: int,
        decide: bool,
    ) -> None:
        original = scene.document["fighters"][fighter_of(scene, fighter)]
        self.fighter, self.builds, self.met = original["name"], builds, bouts(scene, fighter, opponents)
        matchups = [_matchup(bout, builds) for bout in self.met]
        warnings = list(dict.fromkeys(warning for bout in self.met for warning in bout.warnings))
        warnings += _sheet_warnings(scene.system, original, builds)
        title, names = f"Builds of {self.fighter}", [build.name for build in builds]
        super().__init__(title, names, matchups, scenes_of(scene, self.met), fights, seed, warnings, decide)
        self.watched = math.ceil(WATCHED / self.parts)
        rows = tuple(
            (Figure(name), sheet_of(each, self.met[0].id))
            for name, each in zip(self.names, matchups[0].scenes, strict=True)
        )
        self._sheets = Table("sheets", "The builds", ("Build", "Sheet"), rows, detail=True), foe_table(self.met)

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        result, overall, arms = super().describe(ledgers), self.standings(ledgers), range(len(self.names))
        cases = list(zip(self.matchups, self.met, ledgers, strict=True))
        conducts = [
            Conduct.of((each.scenes[arm], bout.id, ledger.tallies[arm]) for each, bout, ledger in cases) for arm in arms
        ]
        ranked, (best, *rivals) = overall.ranked(arms), overall.ranked(sorted(set(self.twins)))
        reason = ""
        if rivals:
            reason = greatest_difference(self.names[best], conducts[best], self.names[rivals[0]], conducts[rivals[0]])
        variants = [
            {**found, "sheet": without(build.fighter, "picture", *PLACE_KEYS, *PART_KEYS), "why": conduct.data()}
            for found, build, conduct in zip(result.data["variants"], self.builds, conducts, strict=True)
        ]
        why = why_tables([self.names[arm] for arm in ranked], [conducts[arm] for arm in ranked])
        details = (attrs.evolve(table, detail=True) for table in result.tables)
        return attrs.evolve(
            result,
            data={**result.data, "fighter": self.fighter, "variants": variants, "reason": reason},
            reason=reason,
            headlines=(),
            charts=(),
            tables=(self._grid(overall, result.tables[0], ranked), *why, *details, *self._sheets),
        )

    def _grid(self, overall: Standings, variants: Table, ranked: Sequence[int]) -> Table:
        """With one foe on one map, the further columns are its distances."""
        columns = self.groups
        if len(columns) == 1:
            columns = {}
            for place, matchup in enumerate(self.matchups if len(self.matchups) > 1 else ()):
                columns.setdefault(f"From {matchup.distance:g} m", []).append(place)
        rows = []
        for arm in ranked:
            name, wins, gap, losses, *_ = variants.rows[arm]
            cells = [
                overall.part(places).share(arm, "win", [self.reading(overall.ledgers, n, arm).wins() for n in places])
                for places in columns.values()
            ]
            rows.append((name, wins, gap, *cells, losses))
        heads, tinted = ("Build", "Wins", "Difference", *columns, "Not won"), (1, *range(3, 3 + len(columns)))
        return Table("grid", "Win rates", heads, tuple(rows), variants.note, tinted=tinted)


def _matchup(bout: Bout, builds: Sequence[Build]) -> Matchup:
    scenes = []
    for build in builds:
        with blaming(build.name):
            scenes.append(bout.with_build(build.fighter))
    return Matchup(bout.name, tuple(scenes), (bout.side,) * len(scenes), bout.distance)

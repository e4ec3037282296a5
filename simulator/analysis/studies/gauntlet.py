"""Several fights in a row, with wounds and wear carried from each to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from simulator.analysis.batch import Arm, Batch
from simulator.analysis.details import falls, fighter_table
from simulator.analysis.figures import WAITING, Reading, draw_warnings, estimate, rate, samples_of, spelled
from simulator.analysis.results import RATE, Chart, Figure, Headline, Point, Result, Series, Table
from simulator.analysis.scenes import distinct, in_place_of, side_of, variant
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.placing import add_fighters
from simulator.files.reading import naming
from simulator.schema import Data

MAX_STAGES: Final = 50


def _joined(document: Data, scene: Scene, member: Data, side: str, near: int) -> Data:
    """The document with a member of the party on the free cell nearest to `near`."""
    document = add_fighters(document, scene.board, [member], side, near)
    document["fighters"][-1]["name"] = member["name"]  # It may have been numbered to match a foe.
    return document


class Gauntlet(Study):
    """The party is `side` in the first scene, and is found by name in the others. It goes on for as long as it wins.

    Members whom a scene lacks stand beside the others; in a scene with none of its names, it takes the place of the
    players' side. `rests` says for each gap between two stages whether the party rests in it; one bool stands for all.
    The scenes' `files` name them in errors.
    """

    def __init__(
        self,
        scenes: Sequence[Scene],
        rests: Sequence[bool] | bool = False,
        fights: int = 1000,
        seed: int = 0,
        side: str | None = None,
        files: Sequence[str] = (),
    ) -> None:
        super().__init__([scene.document for scene in scenes], fights, seed)
        if not 2 <= len(scenes) <= MAX_STAGES:
            raise InputError(f"a gauntlet takes from 2 to {MAX_STAGES} scenes, not {len(scenes)}", "scenes")
        self.rests = [False, *([rests] * (len(scenes) - 1) if isinstance(rests, bool) else rests)]
        if len(self.rests) != len(scenes):
            raise InputError(f"{len(scenes)} stages have {len(scenes) - 1} gaps to rest in", "rests")
        with naming(files[0] if files else ""):
            self.side = scenes[0].sides[side_of(scenes[0], side)]
        self.party = {f["name"].casefold(): f for f in scenes[0].document["fighters"] if f["side"] == self.side}
        self.names = distinct([scene.name for scene in scenes])
        self.warnings: list[str] = []
        self.stages: list[Scene] = []
        arms = []
        for number, (scene, rest) in enumerate(zip(scenes, self.rests, strict=True), 1):
            where = f"stage {number}, {scene.name}"
            try:
                if scene.system is not scenes[0].system:
                    raise InputError(f"it is a {scene.system.key} scene, and the first is a {scenes[0].system.key} one")
                stage, own = self._stage(scene, number)
            except InputError as error:
                raise InputError(str(error), where, files[number - 1] if files else "") from None
            self.stages.append(stage)
            arms.append(Arm(stage.document, own, rest))
        self.batches = [Batch(tuple(arms), seed, party=tuple(self.party))]

    def _stage(self, scene: Scene, number: int) -> tuple[Scene, int]:
        """The scene with the party's own sheets, and the party's side in it."""
        fighters: list[Data] = scene.document["fighters"]
        members = {f["name"].casefold(): f for f in fighters if f["name"].casefold() in self.party}
        sides = sorted({fighter["side"] for fighter in members.values()})
        if not sides:
            return self._stage(self._with_party(scene, number), number)
        if len(sides) > 1:
            raise InputError(f"fighters with the party's names are on different sides: {' and '.join(sides)}")
        own = [in_place_of(f, self.party.get(f["name"].casefold(), f)) for f in fighters]
        if changed := [f["name"] for f, kept in zip(fighters, own, strict=True) if f != kept]:
            self.warnings.append(
                f"Stage {number} has other sheets for {', '.join(changed)}; those of stage 1 are used."
            )
        document, first = {**scene.document, "fighters": own}, next(iter(members.values()))
        absent = [fighter for name, fighter in self.party.items() if name not in members]
        for member in absent:
            document = _joined(document, scene, member, sides[0], scene.board.cell(*first["at"]))
        if absent:
            names = ", ".join(member["name"] for member in absent)
            self.warnings.append(f"Stage {number} has no place for {names}, who will start near {first['name']}.")
        stage = variant(scene, document)
        return stage, side_of(stage, sides[0])

    def _with_party(self, scene: Scene, number: int) -> Scene:
        """The scene with the party in the place of its players' side: on the same cells, and the rest close by."""
        side, fighters = scene.sides[side_of(scene)], scene.document["fighters"]
        spots = [entry.cell for entry in scene.entries if entry.side == side]
        others = [each for each in fighters if each["side"] != side]
        own = side if any(each["side"].casefold() == self.side.casefold() for each in others) else self.side
        document = {**scene.document, "fighters": others, "players": own}
        for place, member in enumerate(self.party.values()):
            document = _joined(document, scene, member, own, spots[place % len(spots)])
        self.warnings.append(f"In stage {number}, the party takes the place of {side}, as none of its names is there.")
        first = [each["side"] for each in fighters].index(side)  # A side's colour goes by its place in the list.
        party = document["fighters"][len(others) :]
        return variant(scene, {**document, "fighters": [*others[:first], *party, *others[first:]]})

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {0: [f"stage {n + 1}" for n in range(len(self.stages))]}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        runs, tallies = ledgers[0].done, ledgers[0].tallies
        reads = [Reading(self.batches[0], n, tally, str(n + 1), f"Stage {n + 1}") for n, tally in enumerate(tallies)]
        rows, data, tables, heats = [], [], [], []
        for n, (stage, read) in enumerate(zip(self.stages, reads, strict=True)):
            wins, name = read.wins(), f"{n + 1}. {self.names[n]}"
            through = rate(read.tally["win", read.side], runs, wins.sample)
            stopped = rate(read.tally["loss", read.side], runs, read.losses().sample)
            rest = Figure("yes" if self.rests[n] else "no" if n else "–")
            rows.append((Figure(name), rest, wins, through, stopped, read.deaths(), read.rounds()))
            ids = [id for id, entry in enumerate(stage.entries) if entry.name.casefold() in self.party]
            table, fighters = fighter_table(stage, read, ids)
            if read.tally.fights:
                tables.append(Table(f"stage-{n + 1}", f"The party after stage {n + 1}", table.columns, table.rows))
                heats.append(falls(stage, read, f"falls-{n + 1}", f"Where fighters fall in stage {n + 1}")[0])
            found = {"win": estimate(wins), "through": estimate(through), "wipe": estimate(read.wipes())}
            data.append(
                {"name": self.names[n], "rest": self.rests[n], "reached": read.tally.fights, **found}
                | {"death": estimate(read.deaths()), "rounds": read.rounds().value, "party": fighters}
            )
        hardest = max(range(len(rows)), key=lambda n: rows[n][4].value or 0)
        cleared, stops = rows[-1][3], rows[hardest][4]
        every = "both" if len(rows) == 2 else f"all {len(rows)}"
        verdict = f"{self.side} got through {every} stages in {spelled(cleared)} of the runs"
        if stops.value:
            verdict += f"; the commonest stop was stage {hardest + 1}, “{self.names[hardest]}”, in {stops.text}"
        columns = ("Stage", "Rest before", "Wins if reached", "Through", "Stopped here", "A death so far", "Rounds")
        note = "Through and stopped are shares of all runs; the rest, of the runs that reach the stage."
        bars = Series("Through", tuple(Point(row[0].text, n, row[3]) for n, row in enumerate(rows)))
        return Result(
            "gauntlet",
            f"A gauntlet of {len(rows)} stages",
            f"{verdict}." if runs else WAITING,
            {"fights": runs, "side": self.side, "cleared": estimate(cleared), "stages": data},
            (*self.warnings, *draw_warnings(tallies)),
            (Headline("Gets through", cleared), Headline(f"Stopped at stage {hardest + 1}", stops)),
            (Table("stages", "Stages", columns, tuple(rows), note), *tables),
            (Chart("through", "Still going after each stage", "bars", RATE, (bars,)),) if runs else (),
            tuple(heats),
            samples_of(cleared, *(row[4] for row in rows)),
        )

"""What a detailed tally says of fighters, rules and the map, each as a part of a result and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from simulator.analysis.figures import BLANK, Reading, estimate, number
from simulator.analysis.opponents import Bout
from simulator.analysis.results import NUMBER, Figure, Heat, HeatCell, Table
from simulator.fight.scene import Scene
from simulator.schema import Data
from simulator.side_styles import side_styles

_DAMAGE = {"dealt": "Damage dealt", "hp_removed": "HP removed", "overkill": "Overkill", "taken": "Damage taken"}


def sheet_of(scene: Scene, id: int) -> Figure:
    """A fighter's whole sheet as text."""
    plan = scene.document["fighters"][id].get("plan", "default")
    orders = plan if isinstance(plan, str) else "; ".join(" ".join(map(str, line.values())) for line in plan)
    lines = [*scene.rules.stat_block(id), *[("Plan", orders.replace("_", " "))] * (orders not in ("", "default"))]
    return Figure(" · ".join(f"{label}: {text}" for label, text in lines))


def foe_table(met: Sequence[Bout]) -> Table:
    """Every enemy that was fought, with its sheet and the distances."""
    rows = []
    for name in dict.fromkeys(bout.name for bout in met):
        first, *_ = own = [bout for bout in met if bout.name == name]
        apart = "as placed" if first.distance is None else ", ".join(f"{bout.distance:g} m" for bout in own)
        for id in first.foes:
            rows.append((Figure(name), Figure(first.scene.entries[id].name), Figure(apart), sheet_of(first.scene, id)))
    return Table("foes", "The foes", ("Matchup", "Foe", "Distance", "Sheet"), tuple(rows), detail=True)


def fighter_table(scene: Scene, read: Reading, ids: Iterable[int] | None = None) -> tuple[Table, list[Data]]:
    """Each fighter's fate and damage."""
    rows, data = [], []
    for id in range(len(scene.entries)) if ids is None else ids:
        name, side = scene.entries[id].name, scene.rules.seats[id].side
        down = read.rate(("down", id), f"down:{name}", f"{name} goes down")
        dead = read.rate(("dead", id), f"dead:{name}", f"{name} dies")
        damage = {key: number(read.tally.mean((key, id))) if read.tally.fights else BLANK for key in _DAMAGE}
        look = side_styles(scene.sides)[side]
        rows.append((Figure(name, look=look), Figure(scene.sides[side]), down, dead, *damage.values()))
        fate = {"down": estimate(down), "dead": estimate(dead)} | {key: each.value for key, each in damage.items()}
        data.append({"name": name, "side": scene.sides[side], **fate})
    columns = ("Fighter", "Side", "Down", "Dead", *_DAMAGE.values())
    note = "Down and dead are as the fight ends; the dead count as down too. Damage is the mean per fight. "
    note += "HP removed is what a fighter's blows really took, and overkill is damage beyond what put the target down."
    return Table("fighters", "Fighters", columns, tuple(rows), note), data


def rule_table(scene: Scene, read: Reading) -> tuple[Table, Data]:
    """How often each rule that the system counts mattered."""
    rows, data = [], {}
    for key, label in scene.system.counters:
        share = read.rate(("rule", key), f"rule:{key}", label)
        mean = number(read.tally.mean(("rule", key)), 2) if read.tally.fights else BLANK
        rows.append((Figure(label), mean, share))
        data[key] = {"count": read.tally.sums.get(("rule", key), 0), "per_fight": mean.value, **estimate(share)}
    return Table("rules", "How often each rule mattered", ("Rule", "Per fight", "In fights"), tuple(rows)), data


def falls(
    scene: Scene, read: Reading, key: str = "falls", title: str = "Where fighters fall"
) -> tuple[Heat, list[Data]]:
    """Where the fallen lie at the end, as falls per 100 fights."""
    cells, data = [], []
    for cell in sorted(int(kind[1]) for kind in read.tally.counts if kind[0] == "fall"):
        (x, y), count = scene.board.xy(cell), read.tally["fall", cell]
        share = 100 * count / read.tally.fights
        sample = read.sample(("fall", cell), f"fall:{x},{y}", f"Someone falls at ({x}, {y})")
        figure = (
            number(share, 0 if share >= 10 else 1, sample) if share >= 0.1 else Figure("<0.1", share, sample=sample)
        )
        cells.append(HeatCell(cell, x, y, figure))
        data.append({"cell": [x, y], "count": count})
    most = max((cell.figure.value or 0 for cell in cells), default=1.0)
    return Heat(key, f"{title}, per 100 fights", NUMBER, tuple(cells), 0.0, most, scene.document), data

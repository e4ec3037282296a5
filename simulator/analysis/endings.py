"""How fights ended and what a win costs, each as a part of a result and as JSON."""

from __future__ import annotations

from simulator.analysis.figures import Reading, estimate, number
from simulator.analysis.results import Figure, Table
from simulator.fight.scene import Scene
from simulator.schema import Data
from simulator.side_styles import side_styles
from simulator.wording import capitalised

_COSTS = {"hp": "HP lost", "fallen": "Fallen", "dead": "Dead"}


def ending_table(scene: Scene, read: Reading) -> tuple[Table, list[Data]]:
    """Each result with the way that it came about, commonest first."""
    tally, rows, data = read.tally, [], []
    for kind in sorted((key for key in tally.counts if key[0] == "how"), key=lambda key: (-tally[key], key)):
        side, how = int(kind[1]), str(kind[2])
        if side < 0:
            result, share = Figure("Draw"), read.rate(kind, f"draw:{how}", f"A draw: {how}")
        else:
            name = scene.sides[side]
            result = Figure(f"{name} wins", look=side_styles(scene.sides)[side])
            share = read.rate(kind, f"how:{name}:{how}", f"A win for {name}: {how}")
        rows.append((result, Figure(capitalised(how)), share))
        data.append({"winner": scene.sides[side] if side >= 0 else None, "how": how, "fights": tally[kind]})
        data[-1] |= estimate(share)
    return Table("endings", "How fights ended", ("Result", "How", "Fights"), tuple(rows)), data


def cost_table(scene: Scene, read: Reading) -> tuple[Table, Data]:
    """The mean losses of each side in the fights that it won."""
    tally, rows, data = read.tally, [], {}
    for side, name in enumerate(scene.sides):
        if wins := tally["win", side]:
            data[name] = means = {key: tally.sums.get((f"win_{key}", side), 0) / wins for key in _COSTS}
            figures = (number(mean, 1 if key == "hp" else 2) for key, mean in means.items())
            rows.append((Figure(name, look=side_styles(scene.sides)[side]), *figures))
    note = "Means over the fights that the side won, for all its fighters together. The dead count as fallen too."
    return Table("win-cost", "What a win costs", ("Side", *_COSTS.values()), tuple(rows), note), data

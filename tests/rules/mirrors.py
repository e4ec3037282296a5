"""Mirror matches between a system's ready-made fighters."""

from simulator.files import shipped
from tests.kit import scene


def mirror(system, party, first, second):
    """The same party on the sides First and Second, 14 m apart, each on its own plan."""
    ready = {each["name"]: each for each in shipped.ready_made(system)}
    fighters = [
        {**ready[name], "name": f"{side} {n}", "side": side, "at": [x, 1 + n], "plan": plan}
        for side, x, plan in (("First", 1, first), ("Second", 8, second))
        for n, name in enumerate(party)
    ]
    return scene(*fighters, rows=("." * 10,) * (len(party) + 2), system=system)

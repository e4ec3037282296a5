"""A slow, exact second opinion on lines, which shares no code or method with the board.

It slides the line a hair to the left and to the right. Near each point where something happens, the line gets past
by whichever of the two slid copies meets less.
"""

from fractions import Fraction

from hypothesis import strategies as st

from simulator.board import CLEAR, LOW, WALL, Segment

HALF = Fraction(1, 2)
HAIR = Fraction(1, 10**12)
NEAR = Fraction(1, 10**6)
LEVELS = {".": CLEAR, "~": CLEAR, "=": LOW, "#": WALL, "low": LOW, "wall": WALL, "door": WALL}


def cross(o, p, q):
    return (p[0] - o[0]) * (q[1] - o[1]) - (p[1] - o[1]) * (q[0] - o[0])


def ends(segment):
    return (Fraction(segment.x1), Fraction(segment.y1)), (Fraction(segment.x2), Fraction(segment.y2))


def lies_on(point, segment):
    p, q = ends(segment)
    return p != q and cross(p, q, point) == 0 and min(p, q) <= point <= max(p, q)


def centre(cell):
    return cell[0] + HALF, cell[1] + HALF


def crosses(a, b, p, q):
    return cross(a, b, p) * cross(a, b, q) < 0 and cross(p, q, a) * cross(p, q, b) < 0


def entry(a, b, cell):
    """How far along a to b it enters the inside of a cell, or None."""
    low, high = Fraction(0), Fraction(1)
    for axis in (0, 1):
        run = b[axis] - a[axis]
        if run == 0 and not cell[axis] < a[axis] < cell[axis] + 1:
            return None
        if run:
            first, last = sorted([(cell[axis] - a[axis]) / run, (cell[axis] + 1 - a[axis]) / run])
            low, high = max(low, first), min(high, last)
    return low if low < high else None


def line(rows, segments, start, end):
    """The crossed cells and the obstacle, with every given door shut. Neither centre may lie on a segment."""
    a, b = centre(start), centre(end)
    dx, dy = b[0] - a[0], b[1] - a[1]
    levels = {}
    for y in range(min(start[1], end[1]), max(start[1], end[1]) + 1):
        for x in range(min(start[0], end[0]), max(start[0], end[0]) + 1):
            levels[x, y] = CLEAR if (x, y) in (start, end) else LEVELS[rows[y][x]]
    crossed = sorted((t, cell) for cell in levels if (t := entry(a, b, cell)) is not None)
    cells = [cell for _, cell in crossed][1:-1]
    obstacle = max([CLEAR, *(levels[cell] for cell in cells)])

    def along(point):
        return ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy)

    def slid(t, side):
        return a[0] + t * dx + side * dy * HAIR, a[1] + t * dy - side * dx * HAIR

    events = {t for t, _ in crossed}
    for segment in segments:
        p, q = ends(segment)
        events |= {along(point) for point in (p, q) if cross(a, b, point) == 0}
        first, last = sorted([along(p), along(q)])
        if crosses(a, b, p, q) or (cross(a, b, p) == cross(a, b, q) == 0 and max(first, 0) < min(last, 1)):
            obstacle = max(obstacle, LEVELS[segment.kind])
    for t in (t for t in events if 0 < t < 1):
        sides = []
        for side in (1, -1):
            u, v = slid(t - NEAR, side), slid(t + NEAR, side)
            met = [LEVELS[s.kind] for s in segments if crosses(u, v, *ends(s))]
            met += [level for cell, level in levels.items() if level and entry(u, v, cell) is not None]
            sides.append(max([CLEAR, *met]))
        obstacle = max(obstacle, min(sides))
    return cells, obstacle


def random_map(rng, side, most_segments):
    """Rows and segments crowded with special cases: ends on corners, on centres and on each other."""
    rows = ["".join(rng.choice("..........~=#") for _ in range(side)) for _ in range(side)]
    parts = rng.choice([1, 1, 2, 4])
    points = [(rng.randint(0, side * parts) / parts, rng.randint(0, side * parts) / parts) for _ in range(6)]
    segments = [
        Segment(*rng.choice(points), *rng.choice(points), rng.choice(["wall", "wall", "low", "door"]))
        for _ in range(rng.randint(0, most_segments))
    ]
    return rows, segments


def maps(side=5, most_segments=5):
    return st.randoms(use_true_random=True).map(lambda rng: random_map(rng, side, most_segments))

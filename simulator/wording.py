"""Numbers, counts, lists and labels as text, for the engine, the studies, the window and the commands alike."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

Measure = Callable[[str], float]
"""Gives the width of a text."""
_INITIALS = ("hp", "mp", "str", "agl", "con")


def counted(count: int, noun: str) -> str:
    """A count and its noun: "1 door", "2,000 doors"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def listed(names: Iterable[str], most: int | None = None) -> str:
    """Names joined as in a sentence: "a, b and c". More than `most` of them end as in "a, b and 4 more"."""
    parts = list(names)
    if most is not None and len(parts) > most:
        parts[most - 1 :] = [f"{len(parts) - most + 1} more"]
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def percent(chance: float, digits: int = 1) -> str:
    """A chance as text. Only a certainty reads 100%, and only an impossibility 0%."""
    if chance <= 1e-13:
        return "0%"
    if chance >= 1 - 1e-13:
        return "100%"
    least = 10.0**-digits
    if chance * 100 < least:
        return f"<{least:.{digits}f}%"
    if chance * 100 > 100 - least:
        return f">{100 - least:.{digits}f}%"
    return f"{rounded(chance * 100, digits)}%"


def precise_percent(share: float) -> str:
    """A share, with as many decimals as it takes not to round to 0% or 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    digits = next((digits for digits in range(1, 9) if 0 < round(100 * share, digits) < 100), 9)
    return f"{100 * share:.{digits}f}%"


def rounded(number: float, digits: int = 1) -> str:
    """A figure as text. An exact half rounds up, whichever side of it the float has fallen on."""
    return f"{number + 1e-9:.{digits}f}"


def metres(distance: float) -> str:
    """A distance as text."""
    return f"{round(distance, 2):g} m"


def plain(value: object) -> str:
    """A number or text as it is typed."""
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def capitalised(text: str) -> str:
    """Text with a capital first letter. Unlike `str.capitalize`, it keeps the capitals of names."""
    return text[:1].upper() + text[1:]


def words(name: str) -> str:
    """A key or a catalogue name as a label."""
    parts = name.replace("_", " ").split(" ")
    return capitalised(" ".join(word.upper() if word in _INITIALS else word for word in parts))


def shortened(text: str, longest: int) -> str:
    """Text of at most `longest` characters, which ends in "…" if it was cut."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def in_two_lines(labels: Sequence[str], measure: Measure, width: float) -> list[str]:
    """Labels that stand together, each fitted to a width and still unlike the others."""
    return told_apart(labels, lambda label: two_lines(label, measure, width))


def two_lines(text: str, measure: Measure, width: float) -> str:
    """Text broken at a space to fit a width. If two lines do not hold it, they lose their middles."""
    words = text.split()
    count = len(words)
    while count > 1 and measure(" ".join(words[:count])) > width:
        count -= 1
    lines = filter(None, (" ".join(words[:count]), " ".join(words[count:])))
    return "\n".join(_fitted(line, measure, width) for line in lines)


def _fitted(line: str, measure: Measure, width: float) -> str:
    def keeping(letters: int) -> str:
        return f"{line[: (letters + 1) // 2]}…{line[len(line) - letters // 2 :]}"

    if measure(line) <= width:
        return line
    return keeping(bisect_right(range(1, len(line)), width, key=lambda letters: measure(keeping(letters))))


def told_apart(labels: Sequence[str], shorten: Callable[[str], str]) -> list[str]:
    """Each label, shortened. Those that would look alike lose the words that they share, or else gain a number.

    The first word stays, as it may say what a button does.
    """
    short = [shorten(label) for label in labels]
    for places in _alike(labels, short):
        shared = set.intersection(*(set(labels[place].split()) for place in places))
        for place in places:
            words = labels[place].split()
            if not shared.issuperset(words):
                runs = groupby(words[1:], shared.__contains__)
                short[place] = shorten(" ".join([*words[:1], *("…" if same else " ".join(run) for same, run in runs)]))
    for places in _alike(labels, short):
        for place in places:
            short[place] = shorten(f"{place + 1}. {labels[place]}")
    return short


def _alike(labels: Sequence[str], short: Sequence[str]) -> list[list[int]]:
    """The places of different labels with one short form."""
    groups = defaultdict(list)
    for place, text in enumerate(short):
        groups[text].append(place)
    return [places for places in groups.values() if len({labels[place] for place in places}) > 1]

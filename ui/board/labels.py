"""Short labels for tokens: "Pi" for Pike, "R2" for Raider 2, and never the same for two fighters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

_NUMBERED = re.compile(r"(.*?)[\s#_-]*(\d{1,3})")


@lru_cache(maxsize=8)
def short_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    """A label for each name. Fighters numbered from one stem share their letters, which no other stem has."""
    parts = [(found[1], found[2]) if (found := _NUMBERED.fullmatch(name)) else (name, "") for name in names]
    stems = list(dict.fromkeys(stem for stem, number in parts if number))
    initials = Counter(_letters(stem)[:1].upper() for stem in stems)
    prefixes: dict[str, str] = {}
    used: set[str] = set()
    for stem in stems:
        initial = _letters(stem)[:1].upper()
        prefixes[stem] = _claim([initial] if initials[initial] == 1 else [], stem, used)
    taken: set[str] = set()
    labels = {n: _claim([prefixes[stem] + number], stem, taken) for n, (stem, number) in enumerate(parts) if number}
    plain = {n: next(_spellings(stem)) for n, (stem, number) in enumerate(parts) if not number}
    wanted = Counter(label.casefold() for label in plain.values())
    # A label that two names would both shorten to goes to neither.
    taken |= {label for label, times in wanted.items() if times > 1}
    for n in sorted(plain, key=lambda n: wanted[plain[n].casefold()] > 1):
        labels[n] = _claim([], names[n], taken)
    return tuple(labels[n] for n in range(len(names)))


def kind_of(name: str) -> str:
    """A name without its number: "Raider" for Raider 2."""
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _spellings(name: str) -> Iterator[str]:
    """Ever less natural ways to shorten a name."""
    words = [letters for word in name.split() if (letters := _letters(word))]
    letters = "".join(words) or "".join(filter(str.isprintable, name)).strip() or "?"
    first = letters[0].upper()
    if len(words) > 1:
        yield first + words[-1][0].upper()
    yield first + letters[1:2]
    yield first + letters[1:3]
    if len(words) > 1:
        yield first + words[-1][:2].capitalize()
    yield from (first + letter for letter in letters[2:])
    yield from (f"{first}·{number}" for number in count(1))


def _claim(preferred: Sequence[str], name: str, taken: set[str]) -> str:
    options = (label for group in (preferred, _spellings(name)) for label in group)
    label = next(label for label in options if label.casefold() not in taken)
    taken.add(label.casefold())
    return label

"""Keeping hidden fighters out of what the players get."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from simulator.fight.display import Event
from simulator.fight.scene import Scene
from simulator.fight.state import Fight

_SEEN_BY_ALL = ("round", "end", "door", "flight")


class Secrecy:
    """Unless it is for the `players`, it hides nothing."""

    def __init__(self, scene: Scene, players: bool) -> None:
        self.hidden = frozenset(id for id, entry in enumerate(scene.entries) if players and entry.hidden)
        self._secret = {scene.entries[id].name.casefold() for id in self.hidden}
        # Every name is matched, longest first, so that hiding "Guard" leaves "Guard captain" alone.
        names = sorted((entry.name for entry in scene.entries if self.hidden), key=len, reverse=True)
        spellings = (re.escape(spelling) for name in names for spelling in (name, name[:1].upper() + name[1:]))
        self._names = re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})(?![^\W_])")

    def fight(self, fight: Fight) -> Fight:
        """The fight with hidden fighters out of the way, so that they neither threaten cells nor block lines."""
        if not self.hidden:
            return fight
        known = fight.copy()
        for id in self.hidden:
            known.set_down(known.fighters[id])
        return known

    def text(self, text: str) -> str:
        """Text with "someone" in place of each hidden name."""

        def mask(found: re.Match[str]) -> str:
            return found[0] if found[0].casefold() not in self._secret else "someone" if found.start() else "Someone"

        return self._names.sub(mask, text) if self.hidden else text

    def title(self, name: str) -> str:
        """A scene's name, or nothing if it gives a hidden fighter away, as "The assassin" does for "Assassin 2"."""
        stems = {secret.rstrip("0123456789 ") or secret for secret in self._secret}
        return (
            ""
            if any(re.search(rf"\b{re.escape(stem)}s?\b", name.casefold()) for stem in stems) or self.text(name) != name
            else name
        )

    def events(self, events: Iterable[Event]) -> list[Event]:
        """Events without what hidden fighters do alone, and without their names or places in the rest."""
        told = []
        for event in events:
            if event.who not in self.hidden and event.target not in self.hidden:
                told.append(attrs.evolve(event, text=self.text(event.text)) if self.hidden else event)
            elif event.kind in _SEEN_BY_ALL or not {event.who, event.target} <= {-1, *self.hidden}:
                told.append(attrs.evolve(event, text=self.text(event.text), cells=()))
        return told

"""Keeping hidden fighters and secret doors out of what the players get."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

import attrs

from simulator.fight.display import Event
from simulator.fight.scene import Scene
from simulator.fight.session import Moment
from simulator.fight.state import Fight
from ui.board.terrain import Terrain

_SEEN_BY_ALL = ("round", "end", "door", "flight")


def has_secrets(scene: Scene, fights: Iterable[Fight] = ()) -> bool:
    """Whether the players' exports differ from the GM's, in a scene or at these moments of a fight on it."""
    if any(me.hidden for fight in fights for me in fight.fighters):
        return True
    encounter = scene.encounter
    is_staged = bool(encounter.groups or encounter.areas or encounter.goals) or any(r.reserve for r in encounter.roles)
    return is_staged or bool(scene.board.secret or scene.board.locked) or any(entry.hidden for entry in scene.entries)


class Secrecy:
    """What is secret at one moment of a fight. Unless it is for the `players`, it hides nothing."""

    def __init__(self, fight: Fight, players: bool) -> None:
        self._players = players
        self.hidden = frozenset(me.id for me in fight.fighters if players and me.hidden)
        self._secret = {fight.fighters[id].name.casefold() for id in self.hidden}
        # Every name is matched, longest first, so that hiding "Guard" leaves "Guard captain" alone.
        names = sorted((me.name for me in fight.fighters if self.hidden), key=len, reverse=True)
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

    def terrain(self, terrain: Terrain, fight: Fight, moments: Sequence[Moment] = ()) -> Terrain:
        """The map with walls for the secret doors that were not opened in this position or the `moments` before it."""
        if not self._players:
            return terrain
        board, fights = terrain.board, [moment.fight for moment in moments]
        concealed = board.secret & board.shut if terrain.concealed is None else terrain.concealed
        for each in fights[: fights.index(fight) + 1] if fight in fights else [fight]:
            concealed &= each.shut
        return terrain if concealed == terrain.concealed else Terrain(board, terrain.picture, concealed)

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

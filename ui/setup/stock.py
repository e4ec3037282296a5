"""What the library offers: the user's parties, fighters and gear, and the ready-made fighters."""

from __future__ import annotations

from functools import cache

import attrs

from simulator.files.library import FIGHTERS, PARTIES, Library
from simulator.files.shipped import ready_made
from simulator.schema import Data, Field
from simulator.validation import doubtful_dice
from simulator.wording import counted
from ui.forms.entries import summary
from ui.setup.panels.rows import gear_of

shipped_fighters = cache(ready_made)


@attrs.frozen
class Stock:
    """One thing in the library."""

    group: str
    name: str
    detail: str
    help: str
    fighters: list[Data]
    """Empty for gear."""
    shelf: str = ""
    """Where it is in the personal library; empty for what is shipped."""

    def matches(self, search: str) -> bool:
        """Whether every word of a search is somewhere in it."""
        text = f"{self.group} {self.name} {self.help}".casefold()
        return all(word in text for word in search.casefold().split())


def stock_of(library: Library) -> list[Stock]:
    """Everything, in the order of the list."""
    system = library.system

    def single(group: str, fighter: Data, shelf: str = "") -> Stock:
        gear = gear_of(system, fighter)
        plain = Stock(group, fighter["name"], "".join(gear[:1]), ", ".join(gear), [fighter], shelf)
        return _flagged(plain, system.sheet, [fighter])

    stock = []
    for party in library.parties():
        members = ", ".join(each["name"] for each in party.fighters)
        count = counted(len(party.fighters), "fighter")
        whole = Stock("Your parties", party.name, count, members, party.fighters, PARTIES)
        stock.append(_flagged(whole, system.sheet, party.fighters))
    stock += [single("Your fighters", each, FIGHTERS) for each in library.fighters()]
    stock += [single("Ready-made", each) for each in shipped_fighters(system.key)]
    stock.append(Stock("Ready-made", "Blank sheet", "", "A new fighter, to fill in", [{"name": "Fighter"}]))
    for catalogue in system.catalogues:
        for entry in library.entries(catalogue.key):
            piece = Stock("Your gear", entry["name"], catalogue.noun, summary(catalogue, entry), [], catalogue.key)
            stock.append(_flagged(piece, catalogue.fields, [entry]))
    return stock


def _flagged(stock: Stock, fields: tuple[Field, ...], tables: list[Data]) -> Stock:
    """With a warning, if it holds dice that were probably meant otherwise."""
    questions = dict.fromkeys(question for table in tables for _, question in doubtful_dice(fields, table))
    return attrs.evolve(stock, detail="check dice", help="\n".join([stock.help, *questions])) if questions else stock

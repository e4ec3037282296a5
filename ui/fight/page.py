"""The frame that every page of the prompt panel fills."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import TypeVar

import attrs
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from simulator.fight.display import Offer, Option
from ui.fight.aim import Aim
from ui.fight.cards import ChoiceCard, OfferCard
from ui.fight.keys import Keys
from ui.widgets import Button, FoldButton, Heading, Label, ScrollPanel, column, literal, native_keys, row, tip

_NESTING = 6
"""A change of size climbs one layout with each request, and no part of a card lies deeper than this."""
_Choice = TypeVar("_Choice", Offer, Option)


def gathered(choices: Sequence[_Choice]) -> list[_Choice]:
    """What can be done, then one entry for each reason why something cannot."""
    refused: dict[str, list[_Choice]] = {}
    for choice in choices:
        refused.setdefault(choice.refusal, []).append(choice)
    possible = refused.pop("", [])
    labels = {reason: " · ".join(choice.label for choice in alike) for reason, alike in refused.items()}
    return possible + [attrs.evolve(alike[0], label=labels[reason]) for reason, alike in refused.items()]


class Fold(QWidget):
    """A group of offers. Their cards, and so their odds, are made when it is first opened."""

    toggled = Signal()

    def __init__(self, name: str, offers: Sequence[Offer], make: Callable[[Offer], ChoiceCard]) -> None:
        super().__init__()
        self.name, self.offers, self._make = name, offers, make
        self.cards: list[ChoiceCard] = []
        self.open = False
        possible = sum(not offer.refusal for offer in offers)
        count = f"{possible} of {len(offers)}" if possible < len(offers) else str(possible)
        self._label = f"{name}  ({count})"
        self.button = FoldButton(self._label, self.toggle)
        self._layout = column(self.button, spacing=6)
        self.setLayout(self._layout)

    def set_note(self, note: str) -> None:
        """Say something beside its name, or nothing."""
        self.button.setText(literal(f"{self._label}   {note}".rstrip()))

    def toggle(self) -> None:
        """Open or close it."""
        self.open = not self.open
        self.button.show_open(self.open)
        if not self.cards:
            self.cards = [self._make(offer) for offer in gathered(self.offers)]
            for card in self.cards:
                self._layout.addWidget(card)
            for above, card in pairwise(self.cards):
                card.abridge(above)
        for card in self.cards:
            card.setVisible(self.open)
        self.toggled.emit()


class Page(QWidget):
    """A heading, cards that scroll, and a footer that does not."""

    looked = Signal(object)
    """As `ChoiceCard.looked`."""
    renumbered = Signal()
    amended = Signal()
    """As `ChoiceCard.amended`."""

    def __init__(self, heading: str, title: str, detail: str = "") -> None:
        super().__init__()
        self.folds: list[Fold] = []
        self.buttons: dict[str, Button] = {}
        """By label."""
        self._parts: list[ChoiceCard | Fold | Button] = []
        self._unfolded: set[str] = set()
        self.keys = Keys()
        self._names: list[Hashable] = []
        """Those of its actions outside groups, refused ones included, in the order in which they claim keys."""
        self.heading, self.title = Heading(heading), Label(title, "title", wrap=True)
        self.detail = Label(role="detail", wrap=True)
        self.hint_button: Button | None = None
        self.advice = Label(role="small", wrap=True)
        """What a hint has found."""
        self._head = row(self.heading, None)
        self.top = column(self._head, self.title, self.detail, spacing=4)
        self.top.setContentsMargins(16, 14, 14, 4)
        self.list = ScrollPanel()
        self.body = column(spacing=6)
        self.list.body.setContentsMargins(12, 6, 12, 6)
        self.list.body.addLayout(self.body)
        self.list.body.addStretch(1)
        self.footer = row()
        self.footer.setContentsMargins(12, 6, 12, 10)
        self.setLayout(column(self.top, self.list, self.footer, spacing=0))
        self.detail.say(detail)

    @property
    def cards(self) -> list[ChoiceCard]:
        """The cards on show, in order."""
        return [part for part in self._shown() if isinstance(part, ChoiceCard)]

    def numbered(self) -> list[ChoiceCard]:
        """The cards that the number keys choose."""
        return [card for card in self.cards if card.key]

    def add_card(self, card: ChoiceCard) -> None:
        """Add a card to the body."""
        card.looked.connect(self.looked)
        if self._parts and isinstance(self._parts[-1], ChoiceCard):
            card.abridge(self._parts[-1])
        self._parts.append(card)
        self.body.addWidget(card)

    def add_offers(self, aim: Aim, unfolded: set[str]) -> None:
        """Add the menu. `unfolded` names the groups that are open, and is kept up to date."""
        self._unfolded = unfolded
        groups: dict[str, list[Offer]] = {}
        names: dict[Offer, Hashable] = {}
        for action, offer in aim.menu():
            groups[offer.group] = [*groups.pop(offer.group, ()), offer]  # Groups stand where their last offer does.
            names[offer] = (action, offer.label) if action in names.values() else action
        self._names = [names[offer] for offer in groups.get("", [])]

        def named(offer: Offer) -> ChoiceCard:
            card = OfferCard(offer, aim)
            card.amended.connect(self.amended)
            card.name = names.get(offer)
            return card

        for offer in gathered(groups.pop("", [])):
            self.add_card(named(offer))

        def make(offer: Offer) -> ChoiceCard:
            card = named(offer)
            card.looked.connect(self.looked)
            return card

        for name, members in groups.items():
            fold = Fold(name, members, make)
            self.folds.append(fold)
            self._parts.append(fold)
            self.body.addWidget(fold)
            if name in unfolded:
                fold.toggle()
            fold.toggled.connect(self._refold)

    def add_button(
        self, label: str, run: Callable[[], object], hint: str = "", role: str = "", into: QBoxLayout | None = None
    ) -> Button:
        """Add a button to the footer, or to another of the page's layouts."""
        self.buttons[label] = button = Button(label, run, role)
        button.setToolTip(tip(native_keys(hint)))
        self._parts.append(button)
        (self.footer if into is None else into).addWidget(button, 1 if into is None else 0)
        return button

    def add_hint(self, toggle: Callable[[], object], on: bool) -> None:
        """Add the switch for hints, and a line for what they find."""
        self.hint_button = Button("Hint", toggle, "chip")
        self.hint_button.setCheckable(True)
        self.hint_button.setChecked(on)
        self.hint_button.setToolTip(tip("Play each option out many times, and show its win chance (H)"))
        self._head.addWidget(self.hint_button)
        self.top.addWidget(self.advice)
        self.advice.hide()

    def renumber(self) -> None:
        """Give out the number keys, and put the Tab key in the order shown."""
        possible = [card for card in self.cards if not card.refusal]
        keys = self.keys.give([*self._names, *(card.name for card in possible)])
        for card in possible:
            card.set_key(keys.get(card.name, 0))
        chain: list[QWidget] = []
        for stop in self.stops():
            chain += [stop, *(stop.fields() if isinstance(stop, OfferCard) else ())]
        for first, second in pairwise(chain):
            QWidget.setTabOrder(first, second)
        self.renumbered.emit()

    def first_stop(self) -> QWidget | None:
        """Where the keyboard starts."""
        return next((card for card in self.numbered() if card.best), next(iter(self.stops()), None))

    def walk(self, step: int) -> None:
        """Move the focus to the next or the previous card, fold or button."""
        stops, focused = self.stops(), self.focusWidget()
        if stops:
            self.visit(stops[(stops.index(focused) + step) % len(stops)] if focused in stops else stops[0])

    def visit(self, stop: QWidget) -> None:
        """Give the focus to a part of the page, and scroll to it."""
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if self.list.isAncestorOf(stop):
            self.list.ensureWidgetVisible(stop, 0, 8)

    def _shown(self) -> list[QWidget]:
        shown: list[QWidget] = []
        for part in self._parts:
            shown += [part.button, *(part.cards if part.open else ())] if isinstance(part, Fold) else [part]
        return shown

    def stops(self) -> list[QWidget]:
        """What the arrow keys go through."""
        usable = [part for part in self._shown() if part.isEnabled()]
        return [part for part in usable if not (isinstance(part, ChoiceCard) and part.refusal)]

    def _refold(self) -> None:
        for fold in self.folds:
            (self._unfolded.add if fold.open else self._unfolded.discard)(fold.name)
        self.renumber()
        if isinstance(opened := self.sender(), Fold) and opened.open:
            self.bring_up(opened)

    def bring_up(self, part: QWidget) -> None:
        """Scroll as much of a card or group into sight as fits, once it has been laid out."""

        def scroll() -> None:
            for _ in range(_NESTING):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            bar = self.list.verticalScrollBar()
            top = part.mapTo(self.list.viewport(), QPoint()).y() + bar.value()
            bar.setValue(min(top, max(bar.value(), top + part.height() + 6 - self.list.viewport().height())))

        QTimer.singleShot(0, part, scroll)

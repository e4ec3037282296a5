"""The cards of the prompt panel."""

from __future__ import annotations

from collections.abc import Hashable

import attrs
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.fight import menu
from simulator.fight.actions import Action
from simulator.fight.display import Mark, Odds, Offer, Preview, at_least
from simulator.wording import listed, percent
from ui.fight.aim import Aim
from ui.widgets import Card, Label, NumberField, OddsView, row, set_role, tip

_LOOKS = {QEvent.Type.Enter: True, QEvent.Type.FocusIn: True, QEvent.Type.Leave: False, QEvent.Type.FocusOut: False}
_OWN_RISK = "You go down"
_PRESSES = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def _without_lone_bar(preview: Preview) -> Preview:
    """Fixed damage as a figure, since a chart of one bar says nothing more."""
    odds = preview.odds
    amounts = [amount for amount, chance in odds.damage if amount > 0 and chance > 0] if odds else []
    if odds is None or len(amounts) != 1 or any(amount > 0 for amount, _ in odds.damage_back):
        return preview
    return attrs.evolve(preview, odds=Odds((*odds.figures, ("Damage", str(amounts[0])))))


def with_own_risk(preview: Preview, defends: bool) -> Preview:
    """The same, with figures that say who goes down. With `defends`, the one attacked is the user's fighter."""
    odds = preview.odds
    if odds is None:
        return preview
    figures = dict(odds.figures)
    if defends:
        figures = {_OWN_RISK if name == "Down" else name: value for name, value in figures.items()}
    if any(amount > 0 and chance > 0 for amount, chance in odds.damage_back):
        chance = at_least(dict(odds.damage_back), max(odds.lethal_back, 1))
        figures["Foe down" if defends else _OWN_RISK] = percent(chance)
    elif preview.risk is not None:
        figures[f"{_OWN_RISK} {preview.risk[0]}"] = percent(preview.risk[1])
    return attrs.evolve(preview, odds=attrs.evolve(odds, figures=tuple(figures.items())))


class ChoiceCard(Card):
    """One thing that the user can choose, with its odds; or one that they cannot, with the reason."""

    chosen = Signal()
    amended = Signal()
    """The user has changed a field on it."""
    looked = Signal(object)
    """The marks to draw, as the pointer or the focus arrives; None as it leaves."""

    def __init__(
        self, label: str, detail: str = "", refusal: str = "", best: bool = False, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.label, self.refusal, self.best = label, refusal, best
        self.name: Hashable = label
        """What it does, for `Keys`."""
        self.key = 0
        """The number that chooses it, if one does."""
        self._figures: dict[str, str] = {}
        self.marks: tuple[Mark, ...] = ()
        self.preview: Preview | None = None
        self._key = Label(role="strong")
        self._name = Label(label, "faded" if refusal else "strong", wrap=True)
        self.tag = Label(role="tag")
        self.detail = Label(role="detail", wrap=True)
        self.figures = Label(role="small", wrap=True)
        self.odds = OddsView()
        top = row(self._key, self._name, self.tag, spacing=8)
        top.setStretch(1, 1)
        for part in (self._key, self._name, self.tag):
            part.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.setSpacing(3)
        self.body.addLayout(top)
        self.body.addWidget(self.detail)
        self.body.addWidget(self.figures)
        self.body.addWidget(self.odds)
        self.figures.hide()
        self._key.hide()
        self.odds.hide()
        self.tag.say("best" if best else "")
        self.detail.say(refusal or detail)
        self.setProperty("clickable", not refusal)
        set_role(self, "refused" if refusal else "best" if best else "")
        self.setAccessibleName(label)
        self.setAccessibleDescription(refusal or detail)
        if not refusal:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_key(self, key: int) -> None:
        """Show the number that chooses it; 0 for none."""
        self.key = key
        self._key.say(str(key) if key else "")

    def set_best(self, best: bool) -> None:
        """Give or take the tag. A card that is refused or being aimed keeps its look."""
        self.best = best
        if self.property("role") not in ("refused", "armed"):
            self.tag.say("best" if best else "")
            set_role(self, "best" if best else "")

    def set_figure(self, name: str, value: str) -> None:
        """Show one more figure above the odds, or change it. An empty value takes it away."""
        self._figures[name] = value
        self.figures.say("   ".join(f"{name} {value}" for name, value in self._figures.items() if value))

    def show_preview(self, preview: Preview | None, peak: float = 0.0, defends: bool = False) -> None:
        """Show odds and modifiers, and keep the marks for when it is looked at."""
        preview = preview and with_own_risk(preview, defends)
        self.preview, self.marks = preview, preview.marks if preview else ()
        self.odds.set_preview(preview and _without_lone_bar(preview), peak)
        self.odds.setVisible(not self.odds.empty)
        self.setToolTip("")

    def abridge(self, above: ChoiceCard) -> None:
        """Keep only its figures, if the card above shows its charts and all its modifiers."""
        own, other = self.preview, above.preview
        if own is None or own.odds is None or other is None or other.odds is None:
            return
        charts, above_charts = ((each.damage, each.lethal) for each in (own.odds, other.odds))
        charted = own.odds.damage and charts == above_charts and not own.odds.damage_back
        if (charted or own.odds == other.odds) and set(own.modifiers) <= set(other.modifiers):
            self.odds.set_preview(Preview(Odds((_without_lone_bar(own).odds or own.odds).figures)))
            self.setToolTip(tip("\n".join(own.modifiers)))

    def choose(self) -> None:
        """Act as if it were clicked."""
        if not self.refusal:
            self.chosen.emit()

    def event(self, event: QEvent) -> bool:
        if (looking := _LOOKS.get(event.type())) is not None and self.isVisible():
            self.looked.emit(self.marks if looking else None)
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _PRESSES:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.choose()


class OfferCard(ChoiceCard):
    """An entry of the turn's menu, with a field for whatever the user may add to it."""

    def __init__(self, offer: Offer, aim: Aim, parent: QWidget | None = None) -> None:
        super().__init__(offer.label, offer.detail, offer.refusal, parent=parent)
        self.offer, self._aim = offer, aim
        self.action = offer.action
        """The offer's action, with what the user has added."""
        self.amount: NumberField | None = None
        self.text: QLineEdit | None = None
        self.note = Label(role="small", wrap=True)
        self.body.insertWidget(2, self.note)
        self.note.hide()
        if offer.refusal:
            return
        if offer.text_label:
            self.text = QLineEdit(offer.action.text, placeholderText=offer.text_label, maxLength=200)
            self.text.setAccessibleName(offer.text_label)
            self.text.textChanged.connect(self._amend)
            self.body.insertWidget(2, self.text)
        if offer.amount_label and offer.amount_most > 0:
            self.amount = NumberField(offer.amount_label)
            self.amount.setMaximum(offer.amount_most)
            self.amount.setValue(offer.action.amount)
            self.amount.valueChanged.connect(self._amend)
            line = row(Label(offer.amount_label, "small", wrap=True), self.amount)
            line.setStretch(0, 1)
            self.body.insertLayout(2, line)
        self.chosen.connect(self._take)
        if offer.aim:
            aim.armed_changed.connect(self._follow_arming)
            aim.tried.connect(self._follow_pointer)
        self._try(None)

    @property
    def armed(self) -> bool:
        """Whether the board is supplying what it lacks."""
        return self._aim.armed is not None and self._aim.armed_by is self

    def fields(self) -> list[QWidget]:
        """Its spinner and text field, where it has them."""
        return [field for field in (self.amount, self.text) if field is not None]

    def _take(self) -> None:
        if not self.offer.aim or (self.armed and self.offer.aim == "others"):
            self._aim.bridge.act(self.action)
        else:
            self._aim.arm(None if self.armed else attrs.evolve(self.offer, action=self.action), self)

    def _amend(self) -> None:
        amount = self.action.amount if self.amount is None else self.amount.value()
        text = self.action.text if self.text is None else self.text.text().strip()
        self.action = attrs.evolve(self.action, amount=amount, text=text)
        if self.armed:
            self._aim.arm(attrs.evolve(self.offer, action=self.action), self)
        else:
            self._try(None)
            self.looked.emit(self.marks)
        self.amended.emit()

    def _follow_arming(self) -> None:
        armed = self._aim.armed if self.armed else None
        self.action = armed.action if armed else attrs.evolve(self.action, others=self.offer.action.others)
        set_role(self, "armed" if armed else "best" if self.best else "")
        self._try(None)

    def _follow_pointer(self, action: Action | None) -> None:
        if self.armed:
            self._try(action)

    def _try(self, trial: Action | None) -> None:
        """Show the odds of the action as it stands, or as the pointer would complete it."""
        action, fight = trial or self.action, self._aim.bridge.fight
        incomplete = self.offer.aim == "cell" and trial is None
        refusal = "" if incomplete else menu.refusal(fight, action)
        self.show_preview(self._aim.preview(action))
        set_role(self.note, "warning" if refusal else "small")
        self.note.say(refusal or self._guidance(action))
        self.tag.say("aiming" if self.armed else "best" if self.best else "")

    def _guidance(self, action: Action) -> str:
        if not self.armed:
            return ""
        if self.offer.aim == "cell":
            return "Click a cell on the board. Esc cancels."
        names = [self._aim.bridge.fight.fighters[id].name for id in action.others]
        so_far = f"Also: {listed(names)}. " if names else ""
        return f"{so_far}Click fighters to add or drop them, then choose this card again."

"""The pages of the prompt panel, one for each thing that a fight can be waiting for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from simulator.fight import turns
from simulator.fight.actions import END_TURN
from simulator.fight.comparing import is_beaten
from simulator.fight.display import Mark, Option, Question
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.side_styles import side_styles
from simulator.wording import capitalised, metres
from ui.fight.aim import Aim
from ui.fight.bridge import Bridge
from ui.fight.cards import ChoiceCard
from ui.fight.page import Page, gathered
from ui.fight.roster_view import Badge
from ui.widgets import Card, IconButton, Label, NameLabel, row, tip
from ui.widgets.histogram import bars_of

_BOT_HINT = "Let the bot make this one decision (B)"
_MOST_TALLIED = 12
_IN_SIGHT = 4
"""Later cards may need scrolling to."""


class TurnPage(Page):
    """The menu of a person's turn."""

    def __init__(self, aim: Aim, me: Fighter, unfolded: set[str]) -> None:
        bridge, fight = aim.bridge, aim.bridge.fight
        status = fight.rules.status(fight, me)
        note = " · ".join(filter(None, (status.note, status.reserve and f"{status.reserve} left")))
        super().__init__("Your turn", me.name, _movement(fight, me))
        self.note = Label(role="detail", wrap=True)
        self.top.insertWidget(2, self.note)
        self.note.say(capitalised(note))
        if aim.target >= 0:
            target = fight.fighters[aim.target]
            gap = metres(fight.board.gap(me.cell, me.size, target.cell, target.size))
            self.target = NameLabel(target.name, "strong")
            line = row(Label("Target", "muted"), self.target, Label(f"{gap} · {target.hp} HP", "muted"), None)
            if len(fight.foes(me)) > 1:
                line.addWidget(IconButton("left", "Previous target ([)", lambda: aim.cycle(-1)))
                line.addWidget(IconButton("right", "Next target (])", lambda: aim.cycle(1)))
            self.top.addLayout(line)
        self.keys = aim.keys[me.id, ""]
        self.add_offers(aim, unfolded)
        hint = "Click an enemy to target it, and again to attack. Point at a card to see it on the board."
        self.hint = Label("Move if you like, then end the turn." if aim.spent() else hint, "hint", wrap=True)
        self.body.addWidget(self.hint)
        idle = aim.spent() or all(offer.refusal for offer in aim.offers())
        self.add_button("End turn  N", lambda: bridge.act(END_TURN), role="primary" if idle else "")
        self.add_button("Bot decides  B", bridge.delegate, _BOT_HINT)


def _movement(fight: Fight, me: Fighter) -> str:
    if held := fight.rules.held(me):
        return held
    near, far = fight.rules.allowance(me)
    if far < fight.board.cell_m:
        return "No movement left"
    if near < fight.board.cell_m:
        return f"Click a cell to dash up to {metres(far)}"
    return f"Click a cell to move {metres(near)}" + (f", or dash {metres(far)}" if far > near else "")


def cell_options(question: Question) -> dict[int, Option]:
    """The answers that a click on the board gives, by cell."""
    found: dict[int, Option] = {}
    for option in question.options:
        if option.cell >= 0:
            found.setdefault(option.cell, option)
    return found


class QuestionPage(Page):
    """A choice in the middle of a step. Of the answers that are cells, only the best and staying put are cards."""

    def __init__(self, aim: Aim, question: Question) -> None:
        bridge = aim.bridge
        who = bridge.fight.fighters[question.who]
        super().__init__(
            "The GM decides" if question.gm else f"{who.name} must answer", question.title, question.detail
        )
        self._cells = cell_options(question)
        carded = [
            option
            for option in question.options
            if self._cells.get(option.cell) is not option or option.best or option.cell == who.cell
        ]
        odds = [option.preview.odds for option in carded if option.preview and option.preview.odds]
        peak = max((bar.chance for each in odds for bar in bars_of(each.damage, each.lethal)), default=0.0)
        if not self._cells:
            self.keys, self._names = aim.keys[who.id, question.topic], [option.value for option in carded]
        carded = gathered(carded)
        if best := next((option for option in carded[_IN_SIGHT:] if option.best), None):
            self.top.addWidget(Label(f"The bot would take {best.label}.", "small", wrap=True))
        for option in carded:
            best_shown = option.best and (question.gm or not is_beaten(option, question))
            card = ChoiceCard(option.label, option.detail, option.refusal, best_shown)
            card.name = option.value
            card.show_preview(option.preview, peak, question.defends)
            for figure in option.figures:
                card.set_figure(*figure)
            if option.best and question.gm:
                card.tag.say("default")
            if option.cell >= 0:
                card.marks += (Mark("select", option.cell),)
            card.chosen.connect(partial(bridge.answer, option.value))
            self.add_card(card)
        self._pointed = Card()
        self.pointed = Label(wrap=True)
        if self._cells:
            self._pointed.setProperty("role", "refused")
            self._pointed.body.addWidget(self.pointed)
            self.body.addWidget(self._pointed)
            self.point_at(-1)
        self.add_button("Bot decides  B", bridge.delegate, _BOT_HINT)

    def point_at(self, cell: int) -> None:
        """Describe the answer that a click on `cell` would give."""
        option = self._cells.get(cell)
        if option is None:
            count = sum(not each.refusal for each in self._cells.values())
            cells = "the marked cell" if count == 1 else f"one of the {count} marked cells"
            self.pointed.setText(f"Click {cells} on the board, or go there with the arrow keys and press Enter.")
        else:
            odds = option.preview.odds if option.preview else None
            figures = "    ".join(f"{name} {value}" for name, value in odds.figures) if odds else ""
            self.pointed.setText("\n".join(filter(None, (option.label, option.refusal or option.detail, figures))))


class WaitPage(Page):
    """Bots are playing, or the fight is paused before a decision of theirs."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__("", "")
        self._bridge = bridge
        self.running, self.ready = bridge.running, bridge.ready
        if self.running:
            self.add_button("Skip ahead  Esc", bridge.skip, "Finish the bots' play at once")
            self.add_button("Pause", bridge.pause)
        elif self.ready:
            self.add_button(
                "Play  N", bridge.resume, "Let the bots play until a decision is yours", "primary", self.body
            )
            self.add_button("One step", bridge.step, "The full stop key", into=self.body)
        else:
            self.add_button("Continue", bridge.resume, "Play on until a decision is yours (N)", "primary", self.body)
            self.add_button("One step", bridge.step, "The full stop key", into=self.body)
            hint = "Drop what was recorded after this moment, and play on yourself"
            self.add_button("Take over from here", bridge.take_over, hint, into=self.body)
        self.refresh()

    def refresh(self) -> None:
        """Follow the fight; the buttons stay in place, so that they can be clicked while bots play."""
        bridge = self._bridge
        fight, ahead = bridge.fight, bridge.ahead
        playing = "Replaying" if ahead else "Bots play everyone" if bridge.autoplay else "Bots are playing"
        self.heading.setText(playing if self.running else "Ready" if self.ready else "Paused")
        self.title.setText(f"{fight.fighters[fight.actor].name} acts" if fight.actor >= 0 else "Before the fight")
        if bridge.thinking:
            self.title.setText(f"{fight.fighters[bridge.decider].name} is thinking…")
        if self.ready:
            self.detail.say("The bots wait for you to press Play, and then play until a decision is yours.")
        elif not self.running:
            self.detail.say(f"The record holds {later_steps(ahead)}." if ahead else "The next decision is a bot's.")
            self.buttons["Take over from here"].setEnabled(bool(ahead) or not bridge.humans)


def later_steps(count: int) -> str:
    """How much of the timeline lies ahead."""
    return "1 later step" if count == 1 else f"{count} later steps"


class EndPage(Page):
    """The verdict, what can still be done, and where to go next. `run` runs a menu command by its key."""

    def __init__(self, aim: Aim, unfolded: set[str], run: Callable[[str], None]) -> None:
        fight = aim.bridge.fight
        super().__init__("The fight is over", turns.verdict(fight).removesuffix("."))
        self.body.addWidget(_tally(fight, aim.bridge.scene.sides))
        self.add_offers(aim, unfolded)
        for label, key, role in (
            ("Fight again with new dice", "fight.restart_new", "primary"),
            ("Fight again with the same dice", "fight.restart", ""),
            ("Review the decisions", "fight.review", ""),
            ("Watch it from the start", "fight.autoplay", ""),
            ("Run it many times in Analyse", "mode.analyse", ""),
            ("Change the scene in Set up", "mode.setup", ""),
        ):
            self.add_button(label, partial(run, key), role=role, into=self.body)


def _tally(fight: Fight, sides: Sequence[str]) -> Card:
    card, grid = Card(), QGridLayout()
    grid.setColumnStretch(0, 1)
    grid.setHorizontalSpacing(10)
    card.setToolTip(tip("Dealt is all the damage. HP removed leaves out overkill, and whatever else took no HP."))
    fighters = sorted(fight.fighters, key=lambda me: -me.dealt)
    styles = side_styles(sides)
    lines = [("", "Dealt", "HP\nremoved", "Taken", "HP")]
    for me in fighters[:_MOST_TALLIED]:
        left = "dead" if me.dead else "down" if me.down else str(me.hp)
        lines.append((me.name, str(me.dealt), str(me.hp_removed), str(me.taken), left))
    for place, (name, *figures) in enumerate(lines):
        if place:
            grid.addLayout(row(Badge(styles[fighters[place - 1].side]), NameLabel(name), None), place, 0)
        for number, figure in enumerate(figures, 1):
            label = Label(figure, "" if place else "muted")
            label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(label, place, number)
    card.body.addLayout(grid)
    if len(fighters) > _MOST_TALLIED:
        card.body.addWidget(Label(f"and {len(fighters) - _MOST_TALLIED} more", "muted"))
    return card


class EmptyPage(Page):
    """The scene cannot be fought yet."""

    def __init__(self, run: Callable[[str], None]) -> None:
        super().__init__("Nothing to fight yet", "A fight needs two sides", "Place fighters of at least two sides.")
        self.add_button("Go to Set up", partial(run, "mode.setup"), "Ctrl+1", "primary", self.body)

"""Plays the inputs of a playthrough, and writes down what a person at the table would see."""

import re
import tomllib

import attrs

from simulator.errors import IllegalAction
from simulator.fight import menu
from simulator.fight.actions import GM_CONDITION, GM_HP, GM_PLACE, MOVE, START, Action
from simulator.fight.display import DiceRequest, Question
from simulator.fight.session import Session
from simulator.files.building import build_scene
from tests.playthroughs import wording

STUCK = "!!"
ASIDE = "  -- "
SCENE = re.compile(r"^(=== [^\n]*\n(.*?)^--- seed (\d+)\n)(.*?)(?=^=== |\Z)", re.MULTILINE | re.DOTALL)


class OutOfStep(Exception):
    """An input does not fit what the fight is waiting for."""


def replay(text):
    """The text of a playthrough, with its outputs made afresh."""
    scenes = [head + _replay_scene(toml, int(seed), script) for head, toml, seed, script in SCENE.findall(text)]
    return text[: text.index("=== ")] + "\n".join(scenes)


def _replay_scene(toml, seed, script):
    game, stuck = Game(tomllib.loads(toml), seed), False
    for line in script.splitlines():
        if line.startswith("#"):
            game.lines += [line] if game.lines[-1].startswith("#") else ["", line]
        elif line.startswith(">"):
            order = line[1:].partition(ASIDE)[0].strip()
            game.lines.append(f"> {order}")
            try:
                if not stuck:
                    game.follow(order)
            except OutOfStep as error:
                game.lines.append(f"{STUCK} {error}")
                stuck = True
    if game.session.question and not stuck:
        game.lines.append(f"{STUCK} {game.waiting()}")
    return "\n".join(game.lines) + "\n"


class Game:
    """One scene, with people in every seat and typed dice."""

    def __init__(self, document, seed):
        scene = build_scene(document)
        self.rules = scene.rules
        self.width = len(document["map"]["rows"][0])
        self.session = Session(scene, seed, range(len(document["fighters"])))
        self.session.typed = True
        self.lines = []
        self.events_told = 0
        self.facts_told = {}
        self.options_told = {}
        self.tell_fighters()
        self.session.act(Action(START))
        self.tell()

    def follow(self, order):
        """Carry out one input."""
        head, *rest = order.split(" | ")
        given = dict(part.split(" ", 1) for part in rest)
        verb, _, words = head.partition(" ")
        looks = {"menu": self.menu, "preview": self.preview, "overlay": self.overlay, "sheet": self.sheet}
        if verb in looks:
            self.reply(looks[verb](words, given))
            return
        if verb == "roll":
            self.roll([int(face) for face in words.split()])
        elif verb == "choose":
            self.choose(words)
        elif ": " in head:
            self.act(*head.split(": ", 1), given)
        else:
            raise OutOfStep("There is no such input")
        self.tell()

    # Inputs that change the fight

    def act(self, who, label, given):
        fight = self.session.fight
        if self.session.question or who not in ("GM", "after" if fight.actor < 0 else self.name(fight.actor)):
            raise OutOfStep(self.waiting())
        try:
            self.session.act(self.overruling(label, given) if who == "GM" else self.action(label, given))
        except IllegalAction as refusal:
            self.reply([f"REFUSED: {refusal}"])

    def roll(self, faces):
        request = self.session.question
        if not isinstance(request, DiceRequest):
            raise OutOfStep(self.waiting())
        try:
            self.session.give_dice(faces)
        except IllegalAction:
            raise OutOfStep(self.waiting()) from None
        self.lines[-1] += ASIDE + self.request_text(request)

    def choose(self, label):
        question = self.session.question
        for option in question.options if isinstance(question, Question) else ():
            if option.label == label and not option.refusal:
                return self.session.answer(option.value)
        raise OutOfStep(self.waiting())

    def action(self, label, given):
        if label.startswith("move to "):
            return Action(MOVE, cell=self.cell(label.removeprefix("move to ")))
        offers = menu.offers(self.session.fight, self.id(given.get("at")))
        action = next((offer.action for offer in offers if offer.label == label), None)
        if action is None:
            raise OutOfStep(f"The menu has only: {'; '.join(offer.label for offer in offers)}")
        if "cell" in given:
            action = attrs.evolve(action, cell=self.cell(given["cell"]))
        if "also" in given:
            action = attrs.evolve(action, others=tuple(self.id(name) for name in given["also"].split(", ")))
        return attrs.evolve(action, amount=int(given.get("amount", action.amount)), text=given.get("text", action.text))

    def overruling(self, name, given):
        if "hp" in given:
            return Action(GM_HP, target=self.id(name), amount=int(given["hp"]))
        if "cell" in given:
            return Action(GM_PLACE, target=self.id(name), cell=self.cell(given["cell"]))
        condition = given["is"].removeprefix("not ")
        return Action(GM_CONDITION, target=self.id(name), option=condition, amount=int(condition == given["is"]))

    # Inputs that only look

    def menu(self, _, given):
        return [wording.offer_text(offer) for offer in menu.offers(self.session.fight, self.id(given.get("at")))]

    def preview(self, label, given):
        fight, action = self.session.fight, self.action(label, given)
        refusal = menu.refusal(fight, action)
        parts = wording.preview_parts(menu.preview(fight, action), self.width)
        return wording.packed([*parts, f"REFUSED: {refusal}"] if refusal else parts or ["allowed"], " · ")

    def overlay(self, key, given):
        fight = self.session.fight
        other = fight.fighters[self.id(given["at"])] if "at" in given else None
        marks = self.rules.overlay(fight, key, fight.fighters[self.id(given["for"])], other)
        return wording.marks_text(marks, self.width) or ["no marks"]

    def sheet(self, name, _):
        return [f"{label}: {text}" for label, text in self.rules.stat_block(self.id(name))]

    # Outputs

    def write(self, lines):
        self.lines += [f"    {line}" for line in lines]

    def reply(self, lines):
        """A reply of one line goes beside its input, if that place is free."""
        if len(lines) == 1 and self.lines[-1].startswith(">") and ASIDE not in self.lines[-1]:
            self.lines[-1] += ASIDE + lines[0]
        else:
            self.write(lines)

    def tell(self):
        events, question = self.session.events(), self.session.question
        log = [event.text + " (!)" * event.notable for event in events[self.events_told :]]
        self.reply(wording.packed(log, "  "))
        self.events_told = len(events)
        if isinstance(question, Question):
            self.tell_question(question)
        elif question is None:
            self.tell_fighters()

    def tell_fighters(self):
        fight, told = self.session.fight, []
        for fighter in fight.fighters:
            facts = wording.fighter_facts(fighter, self.rules.status(fight, fighter), self.width)
            before = self.facts_told.get(fighter.id, {})
            changes = [f"{name}: {text}" for name, text in facts.items() if before.get(name) != text]
            changes += [f"no {name}" for name in before if name not in facts]
            if changes:
                told.append(wording.joined(f"= {fighter.name}", *changes))
            self.facts_told[fighter.id] = facts
        self.lines += [f"  {line}" for line in wording.packed(told, "   ")]

    def tell_question(self, question):
        """What an option does is told only when it has changed, and options that then read alike share a line."""
        asked = f"GM, about {self.name(question.who)}" if question.gm else self.name(question.who)
        marks = wording.marks_text(question.marks, self.width)
        self.lines.append(f"  ? {asked}: {wording.joined(question.title, question.detail, *marks)}")
        labels = {}
        for option in question.options:
            effect, odds = wording.option_texts(option, self.width)
            key = (question.who, option.label)
            was_effect, was_odds = self.options_told.get(key, ("", ""))
            if effect and effect == was_effect:
                text = "as before" if odds == was_odds else f"as before, but {odds or 'no odds'}"
            else:
                text = wording.joined(effect, odds)
            labels.setdefault(text, []).append(option.label)
            self.options_told[key] = (effect, odds)
        self.write(f"  {wording.joined('[' + '] ['.join(alike) + ']', text)}" for text, alike in labels.items())

    def request_text(self, request):
        return f"{self.name(request.who)}, {request.why}, {request.notation}"

    def waiting(self):
        question, actor = self.session.question, self.session.fight.actor
        if isinstance(question, DiceRequest):
            return f"Waiting for {' '.join(f'd{sides}' for sides in question.sides)}: {self.request_text(question)}"
        if question:
            return f"Waiting for an answer to “{question.title}”"
        return "The fight is over" if actor < 0 else f"It is {self.name(actor)}'s turn"

    # Names and cells

    def name(self, id):
        return self.session.fight.fighters[id].name

    def id(self, name):
        return -1 if name is None else {fighter.name: fighter.id for fighter in self.session.fight.fighters}[name]

    def cell(self, text):
        x, y = text.split(",")
        return int(y) * self.width + int(x)

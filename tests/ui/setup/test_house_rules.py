"""House rules and the open lists, in the Rules tab."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from simulator.files.building import build_scene
from tests.ui.setup.conftest import Builder, Key, yard

FEAR = {
    "conditions": [{"name": "afraid", "attack": -1}],
    "stunts": [{"name": "scare", "then": {"condition": "afraid"}}],
    "house_rules": [
        {"name": "Bully", "when": "attack", "if": ["not other_condition:afraid"], "then": {"bonus": 1}},
    ],
    "weapons": [{"name": "glaive", "damage": "d10", "reach_m": 4}],
}


class Designer(Builder):
    def __init__(self, window):
        super().__init__(window)
        self.told = []
        window.workspace.told.connect(self.told.append)
        self.tab("Rules")
        self.click(self.setup.rules_page.halves[1])
        self.house = self.setup.rules_page.house

    @property
    def form(self):
        return self.house.editor.sentence

    @property
    def errors(self):
        labels = self.house.scroller.findChildren(QLabel)
        return [each.text() for each in labels if each.isVisible() and each.property("role") == "danger"]

    def entry(self, key, name):
        return self.house.sections[key].cards[name]

    def tick(self, name):
        box = self.entry("house_rules", name).tick
        self.click(box, QPoint(8, box.height() // 2))

    def invent(self, key, name):
        self.click(self.house.sections[key].new)
        self.type(name)
        self.key(Key.Key_Return)


@pytest.fixture
def design(open_window):
    def design(system="threshold", ann=None, **lists):
        document = {**yard(system).document, **lists}
        document["fighters"] = [document["fighters"][0] | (ann or {}), *document["fighters"][1:]]
        return Designer(open_window(build_scene(document)))

    return design


@pytest.mark.parametrize(("system", "word"), [("threshold", "Favor"), ("d6", "Advantage"), ("clash", "Advantage")])
def test_a_ready_made_rule_is_ticked_and_leaves_no_trace_when_unticked(design, system, word):
    user = design(system)
    before, card = user.document, user.entry("house_rules", "Flanking")
    assert card.sentence.text() == f"When attacking, if in melee and flanking: 1 {word}"
    assert ("Hard stunts" in user.house.sections["house_rules"].cards) == (system == "threshold")
    user.tick("Flanking")
    assert [(each["name"], each["enabled"]) for each in user.document["house_rules"]] == [("Flanking", True)]
    user.tick("Flanking")
    assert user.document == before
    user.undo()
    assert card.tick.isChecked()


def test_a_rule_is_written_with_drop_downs_and_nonsense_is_explained_in_place(design):
    user = design()
    user.invent("house_rules", "Press")
    user.pick(user.form.tests.list.picker, "the other is …")
    user.pick(user.form.tests.list.clauses[0].detail.box, "Prone")
    user.pick(user.form.effects.list.clauses[0].box, "suffer Disfavor")
    user.fill(user.form.effects.list.clauses[0].detail.box, 2)
    rule = {"name": "Press", "when": "attack", "if": ["other_condition:prone"], "then": {"advantage": -2}}
    assert user.document["house_rules"] == [rule]
    user.pick(user.form.editor("when").box, "After a hit")
    assert user.errors == ["It changes a roll, and none is made after a hit; use “When attacking” or “When defending”"]
    assert user.document["house_rules"] == [rule] and user.house.problem.isVisible()
    user.pick(user.form.effects.list.clauses[0].box, "push")
    assert user.entry("house_rules", "Press").sentence.text() == (
        "After a hit, if the other is prone: the other is pushed 2 m"
    )
    assert not user.errors and not user.house.problem.isVisible()
    user.pick(user.form.effects.list.picker, "push")
    assert user.errors == ["This effect is there twice; remove one, or pick another"]
    user.click(user.house.problem.revert)
    assert len(user.form.effects.list.clauses) == 1 and not user.errors
    user.undo()
    assert user.document["house_rules"] == [rule] and user.form.editor("when").value() == "attack"
    assert user.form.effects.list.clauses[0].box.currentText() == "suffer Disfavor"


@pytest.mark.parametrize("system", ["threshold", "d6", "clash"])
def test_a_new_entry_of_every_list_starts_out_valid_and_can_be_removed(design, system):
    user = design(system)
    before = user.document
    for key in user.house.sections:
        user.invent(key, f"odd {key[0]}")
        assert [each["name"] for each in user.document[key]] == [f"odd {key[0]}"] and not user.errors
        user.click(user.entry(key, f"odd {key[0]}").remove)
        assert user.document == before and user.house.editor is None


def test_a_name_that_is_taken_is_refused_and_what_was_typed_is_not_dropped_in_silence(design):
    user = design(**FEAR)
    user.invent("conditions", "prone")
    assert user.errors == ['"prone" is built in; choose another name']
    user.fill(user.form.editor("name").box, "Afraid")
    assert user.errors == ['"Afraid" is in the list already; choose another name']
    user.click(user.entry("stunts", "scare").edit)
    assert user.told[-1].startswith("A change to my condition was left out") and not user.house.problem.isVisible()


def test_what_uses_an_entry_follows_its_name_and_keeps_it_from_being_removed(design):
    user = design(ann={"main_hand": "glaive", "start": {"conditions": ["afraid"]}}, **FEAR)
    user.click(user.entry("conditions", "afraid").remove)
    assert user.told == ["Not done: afraid is used by scare, Bully and Ann; change that first."]
    for key, old, new in (("conditions", "afraid", "shaken"), ("weapons", "glaive", "bill")):
        user.click(user.entry(key, old).edit)
        user.fill(user.form.editor("name").box, new)
    assert user.document["stunts"][0]["then"] == {"condition": "shaken"}
    assert user.document["house_rules"][0]["if"] == ["not other_condition:shaken"]
    assert (user.fighters["Ann"]["main_hand"], user.fighters["Ann"]["start"]) == ("bill", {"conditions": ["shaken"]})


def test_one_change_of_a_built_in_weapon_reaches_its_wielder(design):
    user = design(ann={"main_hand": "long spear"})
    user.pick(user.house.sections["weapons"].change, "Long spear")
    assert user.form.editor("reach_m").value() == 4
    user.fill(user.form.editor("reach_m").box, 6)
    user.fill(user.form.editor("str_required").box, 0)
    assert user.document["weapons"] == [{"name": "long spear", "reach_m": 6, "str_required": 0}]
    assert user["Ann"].reach == 6


def test_a_set_is_kept_and_another_scene_gets_its_own_copy(design):
    lair = {"name": "Lair", "when": "attack", "if": ["in:Den"], "then": {"bonus": 1}}
    areas = [{"name": "Den", "cells": [[0, 0, 1, 1]]}]
    user = design(areas=areas, **FEAR | {"house_rules": [*FEAR["house_rules"], lair]})
    assert not user.house.use.isEnabled()
    user.push(user.house.keep)
    user.answer(name="Grim")
    user.window.workspace.open(build_scene({**yard().document, "conditions": [{"name": "afraid", "move": 0}]}))
    user.pick(user.house.use, "Grim")
    assert {key: user.document[key] for key in FEAR} == FEAR
    assert "It replaced afraid." in user.told[-1] and user.told[-1].endswith("names: Lair.")
    user.house.use.activated.emit(user.house.use.setCurrentIndex(1) or 1)
    user.confirm("Remove")
    assert not user.house.use.isEnabled() and user.document["stunts"] == FEAR["stunts"]


def test_a_fighter_takes_the_scenes_own_weapon_into_the_library(design):
    user = design(ann={"main_hand": "glaive"}, **FEAR)
    user.setup.scene_editor.select([0])
    user.click(user.setup.fighter_page.keep)
    assert user.setup.scene_editor.shelves.library.fighters()[0]["main_hand"] == FEAR["weapons"][0]


def test_the_menu_leads_to_house_rules_and_a_new_rule_opens_in_full_view(user):
    user.menu("setup.tab.house_rules")
    house = user.setup.rules_page.house
    user.click(house.sections["house_rules"].new)
    assert house.editor.visibleRegion().boundingRect() == house.editor.rect()

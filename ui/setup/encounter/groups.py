"""The groups of a scene: who is in each, and when it wakes, arrives and flees."""

from __future__ import annotations

from functools import partial

from simulator.fight import encounter
from simulator.files.encounter_edits import removed_group, renamed_group
from simulator.files.encounter_keys import GROUP
from simulator.schema import Data, Field, Kind
from simulator.side_styles import side_styles
from simulator.validation import clean
from simulator.wording import counted, listed
from ui.forms.editors import ChoiceEditor, ParagraphEditor
from ui.forms.form import Form
from ui.models.rows import Line
from ui.setup.edits import encounters, fighters
from ui.setup.encounter.section import ListSection
from ui.setup.toolbox import Toolbox
from ui.widgets import Button, IconButton, Label, row, tip

_NAME, _WAKES, _ARRIVES, _FLEES, _ENTRY, _NOTE = GROUP
_KEYS = (_NAME, _WAKES, _ARRIVES, _FLEES, _NOTE)
_LEADER = Field("leaders", Kind.CHOICE, "Leader")
_WAKINGS = {
    encounter.AT_START: ("From the start", ""),
    encounter.ON_SIGHT: ("On sight", "waits"),
    encounter.WHEN_ATTACKED: ("When attacked", "sleeps"),
}
"""How each is offered, and its word in the list."""
_FLIGHTS = {
    encounter.NEVER: "Never",
    encounter.LEADER_DOWN: "If its leader falls",
    encounter.HALF_DOWN: "If half fall",
}
_MOST_NAMED = 8


class GroupSection(ListSection):
    """Choosing a group selects its fighters."""

    key, noun = "groups", "group"
    about = (
        "A group waits, arrives and flees together, and can be played alone against the party. "
        "Select its fighters on the map first."
    )

    def __init__(self, tools: Toolbox) -> None:
        scene_editor, self.leader = tools.scene_editor, ChoiceEditor(_LEADER, [])
        special = {
            _WAKES.key: ChoiceEditor(_WAKES, [(label, key) for key, (label, _) in _WAKINGS.items()]),
            _FLEES.key: ChoiceEditor(_FLEES, [(label, key) for key, label in _FLIGHTS.items()]),
            _LEADER.key: self.leader,
            _NOTE.key: ParagraphEditor(_NOTE, 2),
        }
        form = Form((_NAME, _WAKES, _ARRIVES, _FLEES, _LEADER, _NOTE), special=special)
        super().__init__(scene_editor, Button("Group the selected fighters", scene_editor.group_selection), form)
        self.members, self.entry = Label(role="muted", wrap=True), Label(role="muted", wrap=True)
        self.join = Button("Add selected", partial(self._move, True))
        self.leave = Button("Take out selected", partial(self._move, False))
        self.pick_entry = Button("Set…", partial(tools.take, "entry"))
        self.pick_entry.setToolTip(tip(_ENTRY.help))
        self.clear_entry = IconButton("close", "Remove the entry", self._clear_entry)
        entry = row(self.entry, self.pick_entry, self.clear_entry)
        entry.setStretch(0, 1)
        self.details.insertWidget(0, self.members)
        self.details.insertLayout(1, row(self.join, self.leave))
        self.details.addLayout(entry)

    def lines(self) -> list[Line]:
        scene, lines = self.scene_editor.scene, []
        for group in scene.encounter.groups:
            flees, members = group.flees != encounter.NEVER, group.members
            habits = [_WAKINGS[group.wakes][1], f"round {group.arrives}" * (group.arrives > 1), "flees" * flees]
            leaderless = group.flees == encounter.LEADER_DOWN and not group.leaders
            warning = "no fighters" if not members else "no leader" if leaderless else ""
            detail = warning or ", ".join(filter(None, habits)) or counted(len(members), "fighter")
            side = side_styles(scene.sides)[scene.rules.seats[members[0]].side] if members else -1
            lines.append(Line(group.name, detail, group.note, side, bool(warning)))
        return lines

    def refresh(self) -> None:
        super().refresh()
        selection = set(self.scene_editor.selection)
        self.adder.setEnabled(bool(selection))
        if self.place >= 0:
            members, entry = self._members(), self.item.get("entry")
            self.members.say(listed(members.values(), _MOST_NAMED) if members else "It has no fighters.")
            self.join.setEnabled(bool(selection - members.keys()))
            self.leave.setEnabled(bool(selection & members.keys()))
            where = "at {}, {}".format(*entry) if entry else "where it stands"
            self.entry.setText(f"Against this group alone, the party starts {where}.")
            self.clear_entry.setVisible(bool(entry))

    def values(self) -> Data:
        members, leaders = self._members(), self.scene_editor.scene.encounter.groups[self.place].leaders
        several = [(listed(members[id] for id in leaders), leaders)] if len(leaders) > 1 else []
        self.leader.box.offer([("Nobody", None), *several, *((name, [id]) for id, name in members.items())])
        self.leader.set_value(leaders or None)
        own = {key: value for key, value in self.item.items() if key != _ENTRY.key}
        return own | ({_LEADER.key: leaders} if leaders else {})

    def cleaned(self, draft: Data) -> Data:
        leaders = {key: value for key, value in draft.items() if key == _LEADER.key}
        own = clean(_KEYS, {key: value for key, value in draft.items() if key not in leaders})
        return {each.key: own[each.key] for each in _KEYS if own.get(each.key, each.default) != each.default} | leaders

    def edited(self, values: Data) -> Data:
        item, leaders = self.item, values.get(_LEADER.key, ())
        changes = {id: {"leader": id in leaders or None} for id in self._members()}
        document = renamed_group(fighters.changed(self.scene_editor.document, changes), item["name"], values["name"])
        group = {key: value for key, value in values.items() if key != _LEADER.key} | {"entry": item.get("entry")}
        return encounters.with_item(document, self.key, self.place, group)

    def removed(self) -> Data:
        return removed_group(self.scene_editor.document, self.item["name"])

    def picked(self) -> None:
        self.scene_editor.select(self._members())

    def _members(self) -> dict[int, str]:
        scene = self.scene_editor.scene
        return {id: scene.entries[id].name for id in scene.encounter.groups[self.place].members}

    def _move(self, into: bool) -> None:
        document, name = self.scene_editor.document, self.item["name"]
        ids = [id for id in self.scene_editor.selection if (id in self._members()) != into]
        text = f"Add {fighters.named(document, ids)} to" if into else f"Take {fighters.named(document, ids)} out of"
        self.scene_editor.edit(f"{text} {name}", lambda: encounters.joined(document, ids, name if into else None))

    def _clear_entry(self) -> None:
        group = self.item | {"entry": None}
        self.scene_editor.edit(
            f"Remove the entry of {group['name']}",
            lambda: encounters.with_item(self.scene_editor.document, self.key, self.place, group),
        )

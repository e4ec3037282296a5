"""House rules and open lists in scene files."""

import pytest

from simulator.analysis.varying import find_knob
from simulator.errors import InputError
from simulator.fight.house_words import condition_sentence, rule_sentence
from simulator.files.building import build_scene
from simulator.files.house_lists import ready_made_rules
from simulator.files.scenes import load_scene, save_scene
from tests.kit import fighter

FLANKING = {"name": "Flanking", "when": "attack", "if": ["flanking"], "then": {"advantage": 1}}
TEXT = """name = "Fear"

# Ours.
[[house_rules]]
name = "Dread"  # the first
When = "Hit"
if = ["Not Long-Reach", "other_condition: FRIGHTENED"]
[house_rules.then]
condition = "Frightened"

[[conditions]]
name = "frightened"
attack = -1
move = 0.5
ends = 3

[map]
rows = ["..."]

[[fighters]]
name = "A"
side = "Blue"
at = [0, 0]
"""


def built(system="threshold", sheet=None, **lists):
    fighters = [fighter("A", "Blue", 0, 0, **(sheet or {})), fighter("B", "Red", 1, 0)]
    return build_scene({"system": system, "map": {"rows": ["..."]}, "fighters": fighters, **lists})


def test_lists_are_brought_to_one_spelling_and_saved_in_the_files_own_layout(tmp_path):
    path = tmp_path / "fear.toml"
    path.write_text(TEXT)
    document = load_scene(path).document
    (dread,) = document["house_rules"]
    assert dread["if"] == ["not long_reach", "other_condition:frightened"]
    assert dread["then"] == {"condition": "frightened"}
    stunts = [{"name": "terrify", "then": {"condition": "frightened"}}]
    changed = {**document, "house_rules": [{**dread, "then": {"heal": 2}}, FLANKING], "stunts": stunts}
    save_scene(changed, path)
    assert load_scene(path).document == changed
    assert '# Ours.\n[[house_rules]]\nname = "Dread"  # the first\nWhen = "Hit"' in path.read_text()
    save_scene(changed, tmp_path / "new.toml")
    assert load_scene(tmp_path / "new.toml").document == changed
    assert (tmp_path / "new.toml").read_text().count("[[house_rules]]") == 2


def test_rules_and_conditions_read_as_sentences():
    terms = built().system.house_terms
    assert rule_sentence(terms, FLANKING) == "When attacking, if flanking: 1 Favor"
    rule = {"when": "miss", "if": ["not tag:hero"], "then": {"disarm": True, "on": "self"}, "per_round": 1}
    assert rule_sentence(terms, rule) == "After a miss, if it is not tagged hero: it is disarmed, once a round"
    words = condition_sentence(terms, {"attack": -1, "move": 0.5, "ends": 3})
    assert words == "1 Disfavor on its attacks and 50% of its movement, for 3 rounds"


@pytest.mark.parametrize(
    ("system", "change", "message"),
    [
        ("threshold", {"if": ["flankng"]}, 'if[1]: unknown test "flankng"; did you mean "flanking"?'),
        ("threshold", {"when": "down", "if": []}, 'then.advantage: it changes a roll, and none is made at "down"; use'),
        ("threshold", {"when": "turn_start"}, 'if[1]: "flanking" needs another fighter'),
        ("threshold", {"then": {}}, "then: the rule does nothing"),
        ("threshold", {"then": {"disarm": True}}, 'then.disarm: a rule at "attack" changes only'),
        ("threshold", {"when": "hit", "then": {"condition": "pron"}}, 'then.condition: unknown value "pron"; did you'),
        ("threshold", {"if": ["trait:pierce"]}, 'if[1]: unknown trait "pierce"; did you mean "piercing"?'),
        ("threshold", {"if": ["tag"]}, 'if[1]: "tag" needs a name; write "tag:NAME"'),
        ("threshold", {"if": ["moved", "not moved"]}, 'if[2]: "not moved" can never hold'),
        ("threshold", {"then": {"damage": "50d6"}}, 'then.damage: "50d6" can come to more than 200'),
        ("threshold", {"if": ["!flanking"]}, 'if[1]: to reverse a test, write "not flanking"'),
        ("threshold", {"if": ["melee", "non-adjacent"]}, 'if[2]: to reverse a test, write "not adjacent"'),
        ("threshold", {"then": {"Disfavor": 1}}, 'then.Disfavor: unknown key "Disfavor"; write it as advantage = -1'),
        (
            "d6",
            {"then": {"disadvantage": 1}},
            'then.disadvantage: unknown key "disadvantage"; write it as advantage = -',
        ),
        ("d6", {"when": "critical"}, 'when: the system "d6" has no critical hits; use "hit"'),
        ("clash", {"if": ["stunt"]}, 'if[1]: the system "clash" has no stunts'),
    ],
)
def test_a_bad_rule_is_named_with_the_cause_and_a_suggestion(system, change, message):
    with pytest.raises(InputError) as caught:
        built(system, house_rules=[FLANKING | change])
    assert str(caught.value).startswith(f'house_rules["Flanking"].{message}')


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"house_rules": [FLANKING] * 201}, "201 entries; the limit is 200"),
        ({"house_rules": [FLANKING] * 2}, "is the name of entry 1 too"),
        ({"house_rules": FLANKING}, r"write \[\[house_rules\]\]"),
        ({"conditions": [{"name": "Prone"}]}, "is built in"),
        ({"conditions": [{"name": "x", "ends": -1}]}, "from 1 to 100"),
        ({"conditions": [{"name": "x", "ends": "actoin"}]}, 'did you mean "action"'),
        ({"tactics": [{"name": "x"}]}, r"has no tactics; it has \[\[stunts\]\]"),
        ({"weapons": [{"name": "long spaer", "reach_m": 6}]}, 'did you mean "long spear"'),
    ],
)
def test_a_bad_list_is_refused(lists, message):
    with pytest.raises(InputError, match=message):
        built(**lists)


def test_a_scenes_weapons_change_and_add_to_the_catalogue_for_that_scene_alone():
    weapons = [{"name": "Long Spear", "damage": "2d10"}, {"name": "flail", "damage": "d12"}]
    sheet = built(sheet={"main_hand": "long spear", "ready": ["Flail"]}, weapons=weapons).entries[0].sheet
    assert (sheet["main_hand"]["damage"], sheet["main_hand"]["reach_m"]) == ("2d10", 4)
    assert sheet["ready"][0]["damage"] == "d12"
    assert built(sheet={"main_hand": "long spear"}).entries[0].sheet["main_hand"]["damage"] == "2d8"


def test_a_tag_that_nobody_has_is_warned_of():
    scene = built(sheet={"tags": ["Troll"]}, house_rules=[FLANKING | {"if": ["tag:trol"]}])
    assert scene.warnings == ('house_rules["Flanking"]: no fighter has the tag "trol"; did you mean "troll"?',)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"when": "turn_start", "if": ["moved"], "then": {"heal": 1}}, "nobody has moved yet at the start of its turn"),
        ({"if": ["not adjacent", "flanking"]}, '"flanking" rules out "not adjacent"'),
        ({"if": ["missile", "long_reach"]}, '"a missile attack" rules out "with a long weapon"'),
    ],
)
def test_a_rule_that_can_never_apply_is_warned_of_while_it_is_on(change, reason):
    rule = FLANKING | change
    assert built(house_rules=[rule]).warnings == (f'house_rules["Flanking"]: it never applies, as {reason}',)
    assert built(house_rules=[rule | {"enabled": False}]).warnings == ()


def test_ready_made_rules_are_off_until_a_sweep_switches_one_on():
    assert [len(ready_made_rules(key)) for key in ("threshold", "d6", "clash")] == [6, 5, 5]
    scene = built()
    knob = find_knob(scene, "house_rules.cover")
    assert (knob.value, knob.parse("on, off")) == (False, [True, False])
    assert [(rule["name"], rule["enabled"]) for rule in knob.apply(scene, "on").document["house_rules"]] == [
        ("Cover", True)
    ]
    own = built(house_rules=[FLANKING])
    assert find_knob(own, "house_rules.Flanking").apply(own, "off").document["house_rules"] == [
        FLANKING | {"enabled": False}
    ]

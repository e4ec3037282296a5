"""`meleelab import` with a spreadsheet of fighters."""

import pytest

from simulator.files.scenes import load_scene
from tests.commands import answer, refusal
from tests.files.bestiary import as_csv, as_xlsx, bestiary


@pytest.fixture
def command(tmp_path):
    """The words that import some content into an empty arena of 6×4 cells."""

    def command(content, name="foes.csv"):
        (arena := tmp_path / "arena.toml").write_text(f"[map]\nrows = {['......'] * 4}\n")
        (roster := tmp_path / name).write_bytes(content)
        return "import", roster, "--into", arena, "-o", tmp_path / "out.toml"

    return command


def test_a_map_takes_as_many_as_it_has_room_for(command, tmp_path):
    result = answer(*command(as_csv(bestiary())))
    assert sum(each.size**2 for each in load_scene(tmp_path / "out.toml").entries) == 24
    assert f"room for only {len(result['added'])} of the 320" in result["warnings"][-1]
    assert result["columns"]["DEX"] == "attributes.agl" and "AC" not in result["columns"]


def test_a_map_with_room_for_none_is_refused(command, tmp_path):
    words = command(b"Name,Size\nWyrm,Gargantuan\n")
    (tmp_path / "arena.toml").write_text('[map]\nrows = ["...", "..."]\n')
    assert 'no free room for "Wyrm"' in refusal(*words) and not (tmp_path / "out.toml").exists()


def test_rows_columns_and_a_sheet_can_be_chosen(command, tmp_path):
    rows = [["Who", "Toughness", "Size"], ["Rat", 2, "?!"], ["Orc", 9], ["Elf", 7], ["Ogre", 30]]
    words = (*command(as_xlsx({"Heroes": [["Name"], ["Ann"]], "Foes": rows}), "all.xlsx"), "--sheet", "foes")
    assert 'headed "name"' in refusal(*words)
    words += ("--read", "who=name", "--read", "Toughness=Hit Points", "--read", "Size=")
    answer(*words, "--rows", "2-3, ogre")
    fighters = load_scene(tmp_path / "out.toml").document["fighters"]
    assert [(each["name"], each["hp"]) for each in fighters] == [("Rat", 2), ("Orc", 9), ("Ogre", 30)]
    assert "rows 2 to 5" in refusal(*words, "--rows", "9")
    assert 'did you mean "Ogre"' in refusal(*words, "--rows", "Oger")
    assert "--read: unknown heading" in refusal(*words, "--read", "Mood=hp")

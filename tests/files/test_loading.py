"""Scenes as people save, type and break them."""

import os
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator import rules
from simulator.errors import InputError
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.reading import NewerFormat
from simulator.files.scenes import load_scene
from simulator.files.toml.parsing import parse
from simulator.files.toml.rendering import inline
from simulator.files.toml.scanning import Scan
from tests.files.samples import HAND_WRITTEN as CLEAN
from tests.files.samples import embedded, png, png_claiming

EXPECTED = tomllib.loads(CLEAN)
SMALL = '[map]\nrows = ["..."]\n'


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


def message(path):
    with pytest.raises(InputError) as caught:
        load_scene(path)
    text = str(caught.value)
    assert text.startswith(f"{path}: ") and "\n" not in text and len(text) < 500
    return text


SPELLINGS = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "decomposed accent": changed("é", "e\u0301"),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", CLEAN),
    "german quotes": re.sub(r'"(.*?)"', r"„\1“", CLEAN),
    "single curly quotes": re.sub(r'"(.*?)"', r"‘\1’", CLEAN),
    "one curly quote": changed('"Bo"', '"Bo”'),
    "ellipsis": changed('"......",  # n', '"……",  # n'),
    "no-break spaces": changed(" = ", "\xa0=\xa0"),
    "upper keys": re.sub(r"\w+(?= =)|^\[+[\w.]+", lambda found: found[0].upper(), CLEAN, flags=re.MULTILINE),
    "upper values": re.sub(r'"(threshold|door|wall|spears|d8)"', lambda found: found[0].upper(), CLEAN),
    "True and FALSE": changed("true", "True").replace("false", "FALSE"),
    "quoted truth": changed("true", '"Yes"').replace("false", "no"),
    "side in another case": changed('"Blue"\nat = [0, 2]', '"BLUE"\nat = [0, 2]'),
    "bare unit": changed("reach_m = 4", "reach_m = 4 m").replace("1.5", "1.5m"),
    "quoted unit": changed("reach_m = 4", 'reach_m = "4 M"').replace("1.5", '"1,5 metres"'),
    "bare comma": changed("1.5", "1,5").replace("reach_m = 4", "reach_m = 4,0"),
    "bare comma and unit": changed("1.5", "1,5 m  # small"),
    "quoted numbers": changed("[0, 2]", '["0", "2"]').replace("[0.5, 3]", '["0,5", "3"]'),
    "whole floats": changed("str = 14", "str = 14.0"),
    "bare dice": changed('"d8"', "1d8"),
    "code fence": f"```toml\n{CLEAN}```\n",
    "alias": changed("str = 14", "Strength = 14"),
}


@pytest.mark.parametrize("content", SPELLINGS.values(), ids=SPELLINGS)
def test_a_changed_spelling_reads_like_the_clean_file(write, content):
    assert load_scene(write(content)).document == EXPECTED


def test_quotes_and_signs_inside_text_are_left_alone(write):
    name = "He said “x = 1,5 m” # True ‘ok’"
    assert load_scene(write(f'name = "{name}"  # it\'s “fine\n{SMALL}')).name == name


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1.5", "1,500", 'map.cell_m: "1,500" is ambiguous; write 1500 or 1.5'),
        ("str = 14", 'str = "1.000"', "is ambiguous; write 1000 or 1"),
        ("[0.5, 3]", "[0,5, 3]", "map.segments[2].from: has 3 numbers; a decimal comma is ambiguous"),
        ("reach_m = 4", "reach_m = 10 ft", 'reach_m: expected metres, found "10 ft"'),
        ('"Bo"', '"Bo', "line 34: broken TOML: a quotation mark is never closed"),
        ('"Bo"', "Bo", "line 34: broken TOML: expected a value; text goes in quotes"),
        ('name = "Bo"', 'name = "Bo"\nname = "Bob"', "line 35: broken TOML: this key is given twice"),
        ('name = "Bo"', 'name = "Bo"\nName = "Bob"', "name: given twice"),
        ('name = "Bo"', 'name = "ann"', "fighters[2].name: duplicate name"),
        ('name = "Bo"', 'name = "  "', "name: missing"),
        ('name = "Bo"', f'name = "{"o" * 101}"', "name: longer than 100 characters"),
        ("# armor = 6", "armour = 6", 'fighters["Bo"].armour: unknown key "armour"; did you mean "armor"?'),
        ("# armor = 6", 'main_hand = "long speer"', 'did you mean "long spear"?'),
        ("# armor = 6", "hp = 0x" + "f" * 5000, "hp: a huge number is out of range"),
        ("# armor = 6", "hp = nan", "hp: expected a number"),
        ("# armor = 6", "hp = 1979-05-27", "hp: expected a number"),
        ("# armor = 6", "hidden = -1", "hidden: expected true or false"),
        ("# armor = 6", 'picture = "AAAA"', "picture: this is not a PNG"),
        ("[0, 2]", "[2, 1]", "at: [2, 1] is in a wall"),
        ("[0, 2]", "[0, 0]", 'is on another fighter, "Ann"'),
        ("[0, 2]", "[6, 0]", "is off the map"),
        ("..#=~.", "..#=~", "map.rows[2]: has 5 cells"),
        ("..#=~.", "..#=X.", 'unknown terrain "X" at x = 4'),
        ('"d8"', '"1001d8"', "damage: "),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named(write, old, new, expected):
    assert expected in message(write(changed(old, new)))


def test_an_empty_name_is_untitled(write):
    assert load_scene(write(f'name = ""\n{SMALL}')).name == "Untitled"


def test_a_name_is_one_printable_line(write):
    assert load_scene(write(changed('"Bo"', '"Bo\\n the\\u001b\\tBold"'))).entries[1].name == "Bo the Bold"


@pytest.mark.parametrize("rest", ["weather = 1\n" + SMALL, "<<< a new syntax", '[map]\nrows = 3\npicture = "gone.png"'])
def test_a_newer_format_is_refused_before_anything_else(write, rest):
    with pytest.raises(NewerFormat, match="format 3 is from a newer Melee Lab"):
        load_scene(write(f"Format = 3\n{rest}"))


SEGMENT = "{ from = [0, 0], to = [1, 0] },"
OVERSIZED = {
    "wide": (lambda: f'[map]\nrows = ["{"." * 257}"]', "257×1 cells; the limit is 256×256"),
    "tall": (lambda: "[map]\nrows = [" + '".",' * 257 + "]", "1×257 cells; the limit is 256×256"),
    "a million rows": (lambda: "[map]\nrows = [" + '".",\n' * 10**6 + "]", "256×256"),
    "a million rows in one string": (lambda: '[map]\nrows = """' + ".\n" * 10**6 + '"""', "256×256"),
    "501 fighters": (lambda: SMALL + '[[fighters]]\nname = "A"\n' * 501, "501 fighters; the limit is 500"),
    "a million fighters": (lambda: SMALL + '[[fighters]]\nname = "A"\n' * 10**6, "500 fighters"),
    "segments": (lambda: SMALL + "segments = [\n" + f"{SEGMENT}\n" * 50_001 + "]", "50,000 segments"),
    "segments as tables": (
        lambda: SMALL + "[[map.segments]]\nfrom = [0, 0]\nto = [1, 0]\n" * 50_001,
        "50,000 segments",
    ),
    "segments between comments": (
        lambda: SMALL + "segments = [\n" + f"{SEGMENT}\n#\n" * 50_001 + "]",
        "50,000 segments",
    ),
    "long rows": (lambda: "[map]\nrows = [" + f'"{"." * 3000}",' * 9 + "]", "256×256"),
    "segments on one line": (lambda: SMALL + f"segments=[{SEGMENT * 50_001}]", "50,000 segments"),
    "deep lists": (lambda: "name = " + "[" * 10**5, "nested deeper"),
    "deep tables": (lambda: "name = " + "{a = " * 33 + "1" + "}" * 33, "nested deeper"),
    "deep keys": (lambda: "a." * 10**5 + "a = 1", "nested deeper"),
    "long number": (lambda: "format = 1\nname = " + "9" * 10**6, "line 2: a number has too many digits"),
    "many values": (lambda: "name = [" + "1," * 10**6 + "]", "far more than a scene"),
    "long text": (lambda: f'description = "{"x" * 10**7}"\n{SMALL}', "description: longer than 2,000"),
    "picture": (lambda: f'{SMALL}picture.data = "{embedded(png_claiming(12_500, 12_500))}"', "150 megapixels"),
    "binary": (lambda: bytes(range(256)) * 10, "not a text file"),
    "empty": (lambda: "\ufeff\n", "the file is empty"),
    "json": (lambda: '{"format": 1}', "is JSON"),
}


@pytest.mark.parametrize(("make", "expected"), OVERSIZED.values(), ids=OVERSIZED)
def test_what_cannot_be_a_scene_is_refused(write, make, expected):
    assert expected in message(write(make()))


def test_the_most_that_the_limits_allow_is_read(monkeypatch):
    monkeypatch.setattr("simulator.limits.MAX_SEGMENTS", 8000)
    segment = '[[Map.Segments]]  # a wall\nKind = "wall"\nFrom = ["100.125", "100.125"]\nTo = [1, 1]\nOpen = False\n\n'
    assert Scan(SMALL + segment * 8000).text.count("false") == 8000


def test_exactly_the_most_segments_are_read():
    assert len(Scan(SMALL + "segments = [\n" + f"{SEGMENT}\n" * 50_000 + "]").held[0].value) == 50_000


def test_a_huge_file_a_folder_and_a_missing_file(write, tmp_path):
    os.truncate(huge := write(CLEAN), 200_000_001)
    assert "200 MB" in message(huge)
    assert "is a folder" in message(tmp_path)
    assert "no such file" in message(tmp_path / "gone.toml")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "pipe" in message(tmp_path / "pipe").removeprefix(str(tmp_path / "pipe"))


@pytest.mark.parametrize("line", ['picture = "art.png"', 'picture = { file = "art.png" }', 'Picture.Data = "art.png"'])
def test_a_picture_beside_the_scene_is_embedded(write, line):
    write(png(), "art.png")
    scene = load_scene(write(f'{SMALL}{line}\n[[fighters]]\nname="A"\nside="B"\nat=[0,0]\npicture="art.png"'))
    assert scene.document["map"]["picture"] == {"x": 0, "y": 0, "width": 3, "height": 1, "data": embedded(png())}
    assert scene.entries[0].picture == embedded(png())


@pytest.mark.parametrize("name", ["../art.png", "/art.png", "C:/art.png"])
def test_a_picture_must_lie_in_the_scene_folder(write, name):
    assert "must be in the scene's folder" in message(write(f'{SMALL}picture = "{name}"'))


@pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege")
@pytest.mark.parametrize("name", ["out.png", "twice.png", "away/private.png", "gone.png", "near.png"])
@pytest.mark.parametrize("owner", ["", '[[fighters]]\nname="A"\nside="B"\nat=[0,0]\n'])
def test_a_link_may_not_lead_out_of_the_scene_folder(tmp_path, name, owner):
    for each in ("scenes", "scenes2"):
        (tmp_path / each).mkdir()
    for each in ("private.png", "scenes2/private.png"):
        (tmp_path / each).write_bytes(png())
    links = {"out.png": "../private.png", "twice.png": "out.png", "away": "..", "gone.png": "../none.png"}
    for link, target in (links | {"near.png": "../scenes2/private.png"}).items():
        (tmp_path / "scenes" / link).symlink_to(target)
    (scene := tmp_path / "scenes" / "a.toml").write_text(f'{SMALL}{owner}picture = "{name}"')
    assert "a link leads out of it" in message(scene)


@pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege")
def test_links_within_the_scene_folder_and_to_it_serve(tmp_path):
    (folder := tmp_path / "scenes").mkdir()
    (folder / "art.png").write_bytes(png())
    (folder / "link.png").symlink_to("art.png")
    (folder / "loop.png").symlink_to("loop.png")
    (tmp_path / "short").symlink_to(folder)
    (folder / "a.toml").write_text(f'{SMALL}picture = "link.png"')
    assert load_scene(tmp_path / "short" / "a.toml").document["map"]["picture"]["data"] == embedded(png())
    (folder / "a.toml").write_text(f'{SMALL}picture = "loop.png"')
    assert "cannot be read" in message(folder / "a.toml")


def test_a_picture_may_be_a_data_uri_in_lines(write):
    data = embedded(png(80, 80, noisy=True))
    lines = "\n".join(data[at : at + 76] for at in range(0, len(data), 76))
    text = f'{SMALL}picture = """data:image/png;base64,{lines}"""\n'
    assert load_scene(write(text)).document["map"]["picture"]["data"] == data
    assert f"line {text.count(chr(10)) + 1}: " in message(write(text + "= 1"))


TEXT = st.text("\"'\\\n\t\x00\x7f#=,.[]{}“’\xa0 1amé😀")
VALUES = st.recursive(
    TEXT | st.integers(-(10**18), 10**18) | st.floats(allow_nan=False) | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)


@given(VALUES)
def test_valid_toml_is_read_as_the_standard_parser_reads_it(value):
    text = f"value = {inline(value)}"
    assert parse(text) == tomllib.loads(text) == {"value": value}


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text("\"'[]{}=,.#\n\\“ 1ae-", max_size=4))
def test_any_typing_slip_loads_or_gets_a_message(at, length, typed):
    text = CLEAN[:at] + typed + CLEAN[at + length :]
    try:
        scene = build_scene(parse(text))
    except InputError as error:
        assert error.field
    else:
        assert build_scene(scene.document).document == scene.document


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_what_is_shipped_loads(key):
    examples = [each for each in shipped.examples() if each.system == key]
    assert len(examples) >= 3
    for example in examples:
        scene = example.load()
        assert (scene.name, scene.description, scene.system.key) == (example.name, example.description, key)
    assert all("at" not in fighter for fighter in shipped.ready_made(key))
    assert shipped.manual(key).startswith("# ")


def test_the_welcome_scene_is_the_first_example():
    assert shipped.welcome().name == shipped.examples()[0].name

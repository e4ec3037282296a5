"""Telling files apart, reading them as they are really saved, and refusing the rest."""

import json
import re

import attrs
import pytest

from simulator.errors import InputError
from simulator.files.maps import import_map, looks_like_map
from simulator.files.reading import NOT_UNICODE
from simulator.limits import MAX_FILE_BYTES
from tests.files.maps.samples import dungeon, load, picture, vtt

SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "pasted in a code fence": lambda text: f"```json\r\n{text}\r\n```\r\n".encode(),
    "quoted numbers": lambda text: re.sub(r": (-?[\d.]+|true)", r': "\1"', text).encode(),
    "upper-case keys": lambda text: re.sub(r'"\w+":', lambda key: key[0].upper(), text).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("content", [dungeon(), vtt([[(0, 1.25), (2, 1.25)]], [[(2, 1.25), (3, 1.25)]])])
def test_other_savings_read_like_a_clean_file(tmp_path, content, saving):
    clean = load(tmp_path, content, "map.txt")
    if saving == "Windows-1252" and "title" in content:
        clean = attrs.evolve(clean, warnings=(NOT_UNICODE, *clean.warnings))
    assert load(tmp_path, SAVINGS[saving](json.dumps(content, indent=1, ensure_ascii=False)), "map.txt") == clean
    assert looks_like_map(tmp_path / "map.txt")


def test_a_picture_under_a_map_name_is_a_background(tmp_path):
    assert load(tmp_path, picture(60, 60), "map.dd2vtt").warnings[0].startswith("Despite its name")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b" \r\n", "empty", id="blank"),
        pytest.param(b"GIF89a\xff\x81", "not a Universal VTT", id="binary"),
        pytest.param(b"[1]", "not a Universal VTT", id="list"),
        pytest.param(b'{"name": 1}', "none of", id="other JSON"),
        pytest.param(b'{"rects": [', "line 1, column 12: .* cut short", id="cut short"),
        pytest.param(b'{"rects": ' + b"[" * 40 + b"]" * 40 + b"}", "32 levels", id="deep"),
        pytest.param(b"[" * 200_000, "32 levels", id="very deep"),
        pytest.param(b"[" + b"0," * 900_000 + b"0]", "600,000 values", id="long"),
        pytest.param(b"[" + b"9" * 5000 + b"]", "too many digits", id="digits"),
    ],
)
def test_other_files_are_refused(tmp_path, data, cause):
    with pytest.raises(InputError, match=f"map.dd2vtt: .*{cause}"):
        load(tmp_path, data)


def test_missing_files_folders_and_huge_files_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, cause in [("gone", "cannot be read"), (".", "folder"), ("huge", "200 MB")]:
        with pytest.raises(InputError, match=cause):
            import_map(tmp_path / name)
    (tmp_path / "huge").unlink()


@pytest.mark.parametrize("text", ['format = 1\n[map]\nrows = ["."]', json.dumps({"scene": json.dumps(vtt())}), ""])
def test_scenes_and_saved_fights_are_not_maps(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    assert not looks_like_map(tmp_path / "a.json")

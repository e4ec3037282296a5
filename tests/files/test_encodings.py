"""Every kind of file says when it was not Unicode."""

import json

import pytest

from simulator import rules
from simulator.errors import InputError
from simulator.files.library import Library
from simulator.files.maps import import_map
from simulator.files.reading import NOT_UNICODE, decode
from simulator.files.scenes import load_scene
from tests.files.samples import HAND_WRITTEN

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Ann", "Zoë", "Иван", "Łucja Żółć", "竜"])
def test_unicode_is_read_without_a_word(encoding, name):
    warnings, text = [], f"name,side,hp\n{name},Red,12\n"
    assert decode(text.encode(encoding), warnings) == text and warnings == []


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "cp1252"), ("Иван", "cp1251"), ("Łucja", "cp1250")])
def test_a_code_page_is_read_as_western_and_says_so(name, encoding):
    warnings, data = [], f"name,side\n{name},Red\n".encode(encoding)
    assert decode(data, warnings) == data.decode("cp1252")
    assert len(warnings) == 1 and "Windows-1252" in warnings[0] and "UTF-8" in warnings[0]


def test_one_letter_at_the_end_of_a_long_file_counts():
    text = "name\n" + "Ann\n" * 100_000 + "Zoë\n"
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("data", ["name\nŹrebak\n".encode("cp1250"), bytes(range(256)), "name".encode("utf-16")[:-1]])
def test_what_fits_no_encoding_is_refused(data):
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_scenes_maps_and_the_library_give_the_notice(write, tmp_path, encoding):
    dungeon = json.dumps({"title": "Café", "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}]}, ensure_ascii=False)
    library = Library(tmp_path, rules.system("threshold"))
    library.save_fighter({"name": "Zoë"})
    (path,) = library.folder.rglob("*.json")
    path.write_bytes(path.read_text("utf-8").encode(encoding))
    assert library.fighters() == [{"name": "Zoë"}]
    for told in (
        load_scene(write(HAND_WRITTEN.encode(encoding))).warnings,
        import_map(write(dungeon.encode(encoding), "map.json")).warnings,
        library.problems,
    ):
        assert any(NOT_UNICODE in each for each in told) == (encoding == "cp1252")

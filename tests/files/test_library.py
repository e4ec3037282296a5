"""The personal library."""

import pytest

from simulator import rules
from simulator.errors import InputError
from simulator.files.library import FIGHTERS, PARTIES, Library, Party
from simulator.files.reading import NewerFormat

ANN = {"name": "Ann", "main_hand": {"name": "Pole", "damage": "d8"}}


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library", rules.system("threshold"))


def test_each_shelf_keeps_what_is_saved(library, tmp_path):
    library.save_fighter({**ANN, "side": "Blue", "at": [1, 2]})
    library.save_party("The Band", [{**ANN, "side": "Blue"}, {"name": "Bo"}])
    library.save_entry("weapons", {"Name": "Pole", "damage": "1D8"})
    again = Library(tmp_path / "library", rules.system("threshold"))
    assert again.fighters() == [ANN]
    assert again.parties() == [Party("The Band", [ANN, {"name": "Bo"}])]
    assert again.entries("weapons") == [ANN["main_hand"]]
    assert Library(tmp_path / "library", rules.system("d6")).fighters() == []


def test_a_name_in_any_case_is_replaced_and_removed(library):
    library.save_fighter(ANN)
    library.save_fighter({"name": "ANN", "hp": 3})
    assert library.fighters() == [{"name": "ANN", "hp": 3}]
    assert library.has(FIGHTERS, "ann") and not library.has(PARTIES, "ann")
    library.remove(FIGHTERS, "ann")
    assert library.fighters() == []


def test_any_name_makes_its_own_file_inside_the_library(library):
    names = ["../../x", "a/b", "a:b", "CON", "侍", "忍"]
    for name in names:
        library.save_fighter({"name": name})
    assert sorted(each["name"] for each in library.fighters()) == sorted(names)
    assert len(list((library.folder / FIGHTERS).iterdir())) == len(names)


@pytest.mark.parametrize("content", ["{", "[]", '{"format": 1}', '{"content": {"name": "X", "hp": -1}}'])
def test_a_damaged_file_does_not_hide_the_rest(library, content):
    library.save_fighter(ANN)
    (library.folder / FIGHTERS / "bad.json").write_text(content)
    assert library.fighters() == [ANN]
    assert ["bad.json" in problem for problem in library.problems] == [True]


def test_a_newer_file_is_left_alone(library):
    library.save_fighter(ANN)
    (path,) = (library.folder / FIGHTERS).iterdir()
    path.write_text(newer := path.read_text().replace('"format": 1', '"format": 2'))
    assert library.fighters() == [] and "newer" in library.problems[0]
    with pytest.raises(NewerFormat):
        library.save_fighter(ANN)
    assert path.read_text() == newer


def test_what_could_not_be_read_back_is_not_saved(library):
    with pytest.raises(InputError, match="damage"):
        library.save_entry("weapons", {"name": "Pole", "damage": "2d"})
    with pytest.raises(InputError, match="1 to 500"):
        library.save_party("Nobody", [])
    assert not library.folder.exists()

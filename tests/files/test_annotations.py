"""Annotations in a scene's file."""

import pytest

from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene, save_scene

TEXT = """\
name = "Yard"  # as on the cover

[map]
rows = ["....", "...."]

[[fighters]]
name = "Ann"
side = "Blue"
at = [0, 0]
"""
ARROW = {"kind": "arrow", "at": [0, 0], "to": [3, 1], "text": 'She "runs"\nfar'}
NOTE = {"kind": "callout", "at": [1, 1], "hidden": True}
FRAME = {"kind": "frame", "at": [0, 0], "to": [2, 1]}


def built(*annotations):
    return build_scene({"map": {"rows": ["....", "...."]}, "annotations": list(annotations)})


def test_they_are_added_changed_and_removed_without_disturbing_the_file(tmp_path):
    path = tmp_path / "yard.toml"
    path.write_text(TEXT)

    def save(*annotations):
        save_scene({**load_scene(path).document, "annotations": list(annotations)}, path)
        assert load_scene(path).document.get("annotations", []) == list(annotations)
        assert path.read_text().startswith(TEXT)

    save(ARROW, NOTE)
    path.write_text(path.read_text().replace('kind = "callout"', 'kind = "callout"  # the trap'))
    save(NOTE | {"at": [2, 0]}, FRAME)
    assert 'kind = "callout"  # the trap\nat = [2, 0]' in path.read_text()
    save()
    assert "annotations" not in path.read_text()


def test_a_new_file_holds_them_as_tables(tmp_path):
    save_scene(built(ARROW, FRAME).document, path := tmp_path / "new.toml")
    assert path.read_text().count("[[annotations]]\nkind = ") == 2
    assert load_scene(path).document["annotations"] == [ARROW, FRAME]


@pytest.mark.parametrize(
    ("annotations", "field", "cause"),
    [
        ([{"kind": "arow", "at": [0, 0]}], "annotations[1].kind", "arrow"),
        ([NOTE, {"kind": "arrow", "at": [0, 0]}], "annotations[2].to", "missing"),
        ([ARROW | {"to": [0, 0]}], "annotations[1].to", "same cell"),
        ([{"at": [0, 0]}], "annotations[1].text", "missing"),
        ([{"text": "Here"}], "annotations[1].at", "missing"),
        ([NOTE | {"size": 2}], "annotations[1].size", "does not go with"),
        ([NOTE | {"text": "a" * 501}], "annotations[1].text", "500"),
        ([FRAME, NOTE, FRAME], "annotations[3].kind", "second crop frame"),
        ([NOTE] * 201, "annotations", "200"),
    ],
)
def test_a_bad_one_is_refused_by_its_field(annotations, field, cause):
    with pytest.raises(InputError) as caught:
        built(*annotations)
    assert caught.value.field == field and cause in caught.value.cause


def test_one_off_the_map_is_kept_with_a_warning():
    scene = built(NOTE | {"at": [4, 0]})
    assert len(scene.document["annotations"]) == 1
    assert any(each.startswith("annotations[1]: is off the map") for each in scene.warnings)

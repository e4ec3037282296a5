"""The reader that every JSON file goes through."""

import pytest

from simulator.errors import InputError
from simulator.files.json_reading import parse_json, read_json


def test_a_pasted_file_reads_like_a_clean_one(tmp_path):
    path = tmp_path / "entry.json"
    path.write_text('```json\r\n{"name": "Åsa\tB"}\r\n```\r\n', "utf-16")
    assert read_json(path) == {"name": "Åsa\tB"}


@pytest.mark.parametrize(
    ("text", "cause"), [(" ", "empty"), ("[1]", "one object"), ('{"a":\n1,,}', "line 2, column 3: .*not plain JSON")]
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "entry.json"
    path.write_text(text)
    with pytest.raises(InputError, match=rf"entry\.json.*{cause}"):
        read_json(path)


def test_nesting_is_read_up_to_its_limit():
    assert parse_json('{"a":' * 32 + "1" + "}" * 32)
    with pytest.raises(InputError, match="nested deeper"):
        parse_json('{"a":' * 33 + "1" + "}" * 33)

"""Numbers, counts and lists as text."""

import pytest

from simulator.wording import capitalised, counted, listed, percent, precise_percent, shortened, words


def test_a_noun_agrees_with_its_count():
    assert [counted(n, "door") for n in (0, 1, 2000)] == ["0 doors", "1 door", "2,000 doors"]
    assert counted(2, "portcullis") == "2 portcullises"


@pytest.mark.parametrize(
    ("names", "most", "text"),
    [
        ("", 3, ""),
        ("a", 3, "a"),
        ("abc", 3, "a, b and c"),
        ("abcd", 3, "a, b and 2 more"),
        ("abcd", None, "a, b, c and d"),
    ],
)
def test_names_are_listed_as_in_a_sentence(names, most, text):
    assert listed(iter(names), most) == text


def test_only_a_certainty_reads_as_one():
    assert [percent(each) for each in (0, 0.0004, 0.9996, 1)] == ["0%", "<0.1%", ">99.9%", "100%"]
    assert [precise_percent(each) for each in (0, 0.0004, 0.9996, 1)] == ["0%", "0.04%", "99.96%", "100%"]


def test_labels_keep_their_capitals_and_their_limit():
    assert (capitalised("hit McCoy"), capitalised(""), words("max_hp")) == ("Hit McCoy", "", "Max HP")
    assert (shortened("abcde", 5), shortened("abcdef", 5)) == ("abcde", "abcd…")

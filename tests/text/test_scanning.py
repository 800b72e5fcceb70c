import re

import pytest

from papershelf.text.scanning import holds_any, in_any_case

CHOICES = r"labs?|unit|l(?:ibrar(?:y|ies)|odge)|[eé]cole|u?niversal|editor\(s\)|\d+ road"


@pytest.mark.parametrize(
    "word", ["Labs", "UNIT", "libraries", "Lodge", "École", "niversal", "Editor(s)", "4 Road", "abs", "odge", "ies", ""]
)
def test_grouping_choices_by_their_first_letter_changes_no_match(word):
    assert bool(re.fullmatch(in_any_case(CHOICES), word)) == bool(re.fullmatch(CHOICES, word, re.IGNORECASE))


def test_a_first_character_alone_is_not_the_string():
    assert holds_any("a <table>", "$$", "<table")
    assert not holds_any("a < b for $5", "$$", "<table")

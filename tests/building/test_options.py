import pytest

from papershelf import PapershelfError
from papershelf.config import Options, read_options
from papershelf.publish.settings import plugins_with, read_project
from papershelf.terminal import printable


def test_one_value_stands_for_a_list_and_no_value_for_the_default():
    assert read_options({"sources": "a.md", "ids": ["x"], "limit": None}) == Options(sources=("a.md",), ids=("x",))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"ful_text": False}, "option 'ful_text': no such option; did you mean 'full_text'?"),
        ({"Source": "a"}, "did you mean 'sources'?"),
        ({"zzz": 1}, "the options are sources, ids,"),
        ({"full_text": "no"}, "option 'full_text': expected true or false, found 'no'"),
        ({"limit": 0}, "expected a whole number from 1 up"),
        ({"limit": True}, "expected a whole number from 1 up"),
        ({"ids": [1999.0012]}, "put quotes around a number"),
        ({"fields": ["text"]}, "expected pairs such as `text: body`, found a list"),
        ({"sources": [{"a": 1}]}, "expected some text, found a mapping"),
    ],
)
def test_a_bad_option_is_named(given, message):
    with pytest.raises(PapershelfError) as raised:
        read_options(given)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("settings", "plugins"),
    [
        ({}, [{"papershelf": {"limit": 2}}]),
        ({"theme": "material"}, ["search", {"papershelf": {"limit": 2}}]),
        ({"theme": "material", "plugins": []}, [{"papershelf": {"limit": 2}}]),
        ({"plugins": ["papershelf", "tags"]}, [{"papershelf": {"limit": 2}}, "tags"]),
        ({"plugins": {"papershelf": {"limit": 1, "ids": "a"}}}, [{"papershelf": {"limit": 2, "ids": "a"}}]),
    ],
)
def test_the_commands_options_override_those_of_the_file(settings, plugins):
    assert plugins_with(settings, {"limit": 2}) == plugins


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plugins:\n- papershelf:\n  full_text: false\n", "indented further than `papershelf:`"),
        ("full_text: false\n", "`full_text` has no effect there"),
        ("plugins: papershelf\n", "`plugins` must be a list"),
        ("site_name: [\n", "line 2"),
        ("- a\n", "expected settings"),
        ("7\n", "expected settings"),
    ],
)
def test_a_broken_mkdocs_yml_is_explained(tmp_path, text, message):
    (tmp_path / "mkdocs.yml").write_text(text)
    with pytest.raises(PapershelfError, match=r"^mkdocs\.yml: ") as raised:
        read_project(tmp_path, {})
    assert message in str(raised.value)


def test_nothing_printed_can_steer_the_terminal():
    assert printable("é\x1b]0;x\x07\r\n\x9b\u202e\udcff") == r"é\x1b]0;x\x07\r\n\x9b\u202e\udcff"


def test_a_long_message_keeps_its_place_and_its_fix():
    shown = printable("place: " + "x" * 100_000 + "; fix")
    assert (shown[:7], shown[-5:], len(shown) < 1100) == ("place: ", "; fix", True)

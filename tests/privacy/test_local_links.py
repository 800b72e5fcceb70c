import pytest

from identity.libraries import Library, paper

PATHS = ["/home/ann/x", "../ann/a (2).pdf", "<ann/my data.xlsx>", "file:///ann/a", r"C:\ann\a", 'ann/b.md#top "B"']


@pytest.mark.parametrize("path", [*PATHS, "zotero://select/ann/1"])
def test_of_a_link_to_a_local_file_only_the_words_are_shown(tmp_path, path):
    library = Library(tmp_path).add({"a.md": f"{paper('Eels')}\nSee [the *counts*]({path}) for [a](b/2) of them.\n"})
    library.build()
    assert "See the *counts* for" in library.page("a") and "(b/2)" in library.page("a")


@pytest.mark.parametrize(
    "links", ["[the counts][C] of [eels][]", '<a href="/home/ann/c.csv">the counts</a> of [eels][]']
)
def test_also_where_its_target_is_written_in_another_way(tmp_path, links):
    targets = "[c]: /home/ann/c.csv\n" * ("[C]" in links) + "[eels]: https://example.org/eels\n"
    library = Library(tmp_path).add({"a.md": f"{paper('Eels')}\nSee {links} here.\n\n{targets}"})
    library.build()
    assert "See the counts of [eels](https://example.org/eels) here." in library.page("a")
    assert not library.publishes("/home/ann")

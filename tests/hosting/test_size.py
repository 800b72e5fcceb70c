import os

import papershelf
from identity.libraries import paper


def test_the_users_own_files_count_towards_the_size_of_the_site(tmp_path):
    source, film = tmp_path / "a.md", tmp_path / "site/film.mp4"
    source.write_text(paper("Late Moss"))
    papershelf.build(source, tmp_path)
    film.touch()
    os.truncate(film, 950_000_000)  # sparse
    assert sum("GitHub Pages allows" in notice for notice in papershelf.build(source, tmp_path).notices) == 1

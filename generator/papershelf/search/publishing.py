"""Put the shards into the site.

pagefind/cards.pf_list        each shard's cards
pagefind/words.pf_list        the vocabulary
pagefind/0/, 1/, …            a shard: Pagefind's index, and text/ for excerpts; the first also has Pagefind's engine
"""

import json
import shutil
import zipfile
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from papershelf.search.document import compressed
from papershelf.search.shard import CARDS, ENGINE_FILES, WORDS
from papershelf.search.vocabulary import commonest_words

INDEX_FOLDER = "pagefind"


def publish_index(shards: Sequence[Path], site: Path) -> None:
    folder = site / INDEX_FOLDER
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    cards = []
    words: Counter[str] = Counter()
    for number, shard in enumerate(shards):
        with zipfile.ZipFile(shard) as archive:
            cards.append(json.loads(archive.read(CARDS)))
            words.update(json.loads(archive.read(WORDS)))
            unpublished = {CARDS, WORDS, *(ENGINE_FILES if number else ())}
            names = [name for name in archive.namelist() if not any(fnmatch(name, glob) for glob in unpublished)]
            archive.extractall(folder / str(number), names)
    (folder / "cards.pf_list").write_bytes(compressed(cards))
    (folder / "words.pf_list").write_bytes(compressed(commonest_words(words)))

"""Divide the documents into shards, and index only those that the cache does not hold."""

import hashlib
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from threading import Event

from papershelf.search.shard import indexer_version, write_shard

# Some 400 papers, which Pagefind redoes in about 3 s of CPU. Each further shard adds about 35 kB a word to every query.
SMALL_LIBRARY_BYTES = 30_000_000
# Some 1,000 papers, for each of which Pagefind needs 1.4 MB of memory.
SHARD_BYTES = 80_000_000


def build_index(documents: Mapping[str, bytes], cache: Path, stop: Event | None = None) -> list[Path]:
    """Index the documents, given by their page's address, and return the shards for `publish_index`.

    Whatever else the folder `cache` holds is deleted. Setting `stop` ends the work with `InterruptedError`.
    """
    cache.mkdir(parents=True, exist_ok=True)
    shards = []
    for members in _divide(documents):
        shard = cache / f"{_fingerprint(members)}.zip"
        if not _is_whole(shard):
            write_shard(members, shard, stop or Event())
        shards.append(shard)
    for stale in set(cache.iterdir()) - set(shards):
        if stale.is_dir():
            shutil.rmtree(stale, ignore_errors=True)  # a killed build's Pagefind may still be writing there
        else:
            stale.unlink()
    return shards


def _divide(documents: Mapping[str, bytes]) -> list[dict[str, bytes]]:
    """A document's shard follows from its address alone, until the library has doubled."""
    size = sum(map(len, documents.values()))
    count = 1 if size <= SMALL_LIBRARY_BYTES else 2
    while size > count * SHARD_BYTES:
        count *= 2
    shards: list[dict[str, bytes]] = [{} for _ in range(count)]
    for address in sorted(documents):
        shards[zlib.crc32(address.encode()) % count][address] = documents[address]
    return [shard for shard in shards if shard]


def _fingerprint(documents: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256(indexer_version())
    for address, document in documents.items():
        digest.update(f"{address}\n{len(document)}\n".encode())
        digest.update(document)
    return digest.hexdigest()[:32]


def _is_whole(shard: Path) -> bool:
    try:
        with zipfile.ZipFile(shard) as archive:
            return archive.testzip() is None
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile):
        return False

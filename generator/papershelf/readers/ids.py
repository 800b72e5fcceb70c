"""Turn what the data calls a paper into an id that is safe in a path, and read public identifiers out of it."""

import re
import unicodedata
from pathlib import PurePath, PurePosixPath
from urllib.parse import unquote

from papershelf.text.identifiers import ArxivId, as_arxiv_id, as_doi, as_web_address

FILE_ENDING = re.compile(
    r"(?:\.(?:pdf|md|markdown|mmd|txt|tex|docx?|html?|n?xml|jsonl?|[ct]sv|parquet|arrow|gz))+$", re.I
)
LOCAL_PATH = re.compile(r"^(?:[/~]|\.\.?/|[A-Za-z]:/|file:)")
GENERIC_STEMS = {"paper", "full", "main", "index", "output", "document", "article", "content", "text", "fulltext"}
GENERIC_FOLDERS = {"auto", "ocr", "txt", "vlm"}  # MinerU names the innermost folder after its method
RESERVED_IDS = {"index", "readme"}  # MkDocs would make these the folder's own page
NAMESAKE_NUMBER = re.compile(r"-\d+$")
UNSAFE = re.compile(r"[^\w.-]")
LONGEST_ID = 180  # bytes; file systems allow 255 for a name
OLD_ARXIV_FILE = re.compile(r"^(math|cs|physics|nlin|[a-z]+-[a-z]{2,4})[_-]?(?=(?:9\d|0[0-7])(?:0[1-9]|1[0-2])\d{3}\b)")


def id_of_key(key: str) -> str:
    """The id for a value that names a paper: an id proper, a path or a web address."""
    name = key.replace("\\", "/")
    if as_web_address(name):
        stem = id_of_file(PurePosixPath(unquote(name.partition("?")[0])))
        return safe_id(arxiv_id_in(name) or as_doi(name) or stem)
    if FILE_ENDING.search(name) or LOCAL_PATH.match(name):
        return id_of_file(PurePosixPath(name))
    return safe_id(name)


def id_of_file(path: PurePath) -> str:
    stem = FILE_ENDING.sub("", path.name)
    if stem.lower() in GENERIC_STEMS:
        folders = [name for name in path.parts[:-1] if name not in GENERIC_FOLDERS]
        is_home = len(folders) > 1 and folders[-2].lower() in ("home", "users")  # that would publish a user's name
        if folders and folders[-1].strip("./") and not is_home:
            stem = folders[-1]
    return safe_id(stem)


def safe_id(name: str) -> str:
    safe = UNSAFE.sub("-", unicodedata.normalize("NFC", name.strip()[:LONGEST_ID]))
    safe = safe.encode()[:LONGEST_ID].decode(errors="ignore").strip(".") or "paper"  # MkDocs skips dot files
    return f"{safe}-paper" if safe.lower() in RESERVED_IDS else safe


def arxiv_name(name: str) -> ArxivId | None:
    """The arXiv id that `name` is, in any of its spellings, that of a file included."""
    return as_arxiv_id(OLD_ARXIV_FILE.sub(r"\1/", name.strip()))


def arxiv_id_in(name: str) -> str:
    return found.id if (found := arxiv_name(name)) else ""


def path_parts(path: str) -> list[str]:
    """Of a path from any system, in a spelling that survives being copied to another."""
    return [part for part in re.split(r"[\\/]", unicodedata.normalize("NFC", path).casefold()) if part.strip(".")]


def spellings(*names: str) -> set[str]:
    """The forms under which names are compared with others, so that a file name, an id and an address all meet."""
    forms = (form for name in names if name for form in (id_of_key(name), arxiv_id_in(name), as_doi(name)))
    return {safe_id(form).casefold() for form in forms if form}


def unnumbered(address: str) -> str:
    """The id that "report-2" had before it was numbered among its namesakes, if it was."""
    return NAMESAKE_NUMBER.sub("", address)

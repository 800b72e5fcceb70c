"""Show each paper once, where its copies can be told before it is restored."""

import filecmp
import re
from collections import Counter, defaultdict

from papershelf.problems import Report
from papershelf.readers.assembly.entry import Entry
from papershelf.readers.columns.values import fill_in
from papershelf.text.keys import packed
from papershelf.text.likeness import is_same_text

FULL_STOP = re.compile("[.。]")
FIRST_HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
SHORTEST_SENTENCE = 40  # letters
MOST_CANDIDATES = 5  # a sentence that more papers have is a publisher's notice
LONGEST_TITLE = 200  # characters
FULLER = 1.5  # a copy with this much more text replaces the first, which was an excerpt


def without_duplicates(entries: list[Entry], report: Report) -> list[Entry]:
    """The copies that show before restoration. The first stays, and takes over the metadata and names of the others."""
    kept: list[Entry] = []
    holders: defaultdict[object, list[Entry]] = defaultdict(list)
    compares_text = not all(entry.id_is_given for entry in entries)
    for entry in sorted(entries, key=lambda entry: (not entry.manuscript.chunks, bool(entry.manuscript.document))):
        signs = _signs(entry, compares_text)
        shared = Counter(id(other) for sign in signs for other in holders[sign])
        others = {id(other): other for sign in signs for other in holders[sign]}
        candidates = (others[key] for key, _ in shared.most_common(MOST_CANDIDATES))
        if original := next((other for other in candidates if _is_copy(entry, other)), None):
            _merge(entry, original, report)
            continue
        kept.append(entry)
        for sign in signs:
            if len(holders[sign]) < MOST_CANDIDATES:
                holders[sign].append(entry)
    return kept


def _signs(entry: Entry, compares_text: bool) -> list[object]:
    """What a copy would have too."""
    signs: list[object] = [*sorted(entry.known_as())]
    if file := entry.manuscript.pdf or entry.manuscript.document:
        signs.append(file.stat().st_size)
    elif compares_text:
        sentences = map(packed, FULL_STOP.split(entry.opening))
        signs += [hash(sentence) for sentence in sentences if len(sentence) >= SHORTEST_SENTENCE]
        signs.append(hash(entry.opening))
    return signs


def _is_copy(entry: Entry, other: Entry) -> bool:
    one, two = entry.manuscript, other.manuscript
    if not (one.chunks and two.chunks):
        first, second = one.pdf or one.document, two.pdf or two.document
        return bool(first and second and filecmp.cmp(first, second, shallow=False))
    is_same_work = one.metadata.arxiv_id and one.metadata.arxiv_id == two.metadata.arxiv_id
    have_own_ids = entry.id_is_given and other.id_is_given and not is_same_work
    if one.id != two.id and (have_own_ids or one.origin == two.origin):  # the data says that they differ
        return False
    return _opens_alike(entry, other) and _opens_alike(other, entry) and is_same_text(entry.letters(), other.letters())


def _opens_alike(entry: Entry, other: Entry) -> bool:
    """Papers that share most of their text are still two papers if their titles differ."""
    title = _title(entry)
    if not title and (_title(other) or entry.manuscript.chunks[0].cut_short):
        return True
    title = title or entry.opening.strip().partition("\n")[0]
    return packed(title[:LONGEST_TITLE]) in packed(other.manuscript.metadata.title + other.opening)


def _title(entry: Entry) -> str:
    heading = FIRST_HEADING.search(entry.opening)
    return entry.manuscript.metadata.title or (heading[1] if heading else "")


def _merge(copy: Entry, original: Entry, report: Report) -> None:
    kept, extra = original.manuscript, copy.manuscript
    fill_in(kept.metadata, extra.metadata)
    original.names += [extra.id, *copy.names]
    original.files += copy.files
    original.withholding |= copy.withholding
    fill_in(original.stated, copy.stated)
    if extra.chunks and len(copy.letters()) > FULLER * len(original.letters()):
        kept.chunks, kept.origin, extra.origin = extra.chunks, extra.origin, kept.origin
    kept.image_folders = tuple(dict.fromkeys(kept.image_folders + extra.image_folders))
    name_copy(extra.id, extra.origin, kept.id, kept.origin, report)


def name_copy(copy: str, origin: str, kept: str, kept_origin: str, report: Report) -> None:
    report.notice(origin, f"{copy} is the same paper as {kept} in {kept_origin}; it is shown once")

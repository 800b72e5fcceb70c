"""Settle what it means that two entries have one name: a text and its PDF, or two papers that need two ids."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable

from papershelf.readers.assembly.entry import Entry

FIRST_NUMBER = 2  # the first "report" has none


def paired_with_pdfs(entries: list[Entry]) -> list[Entry]:
    """A PDF goes with the text that has its name; of several, with the one in its own folder."""
    pdfs = [entry for entry in entries if entry.manuscript.pdf]
    texts = [entry for entry in entries if not entry.manuscript.pdf] if pdfs else []
    unpaired = _pair(_pair(pdfs, texts, _names_in_folder), texts, Entry.known_as)
    paired = set(map(id, pdfs)) - set(map(id, unpaired))
    return [entry for entry in entries if id(entry) not in paired]


def _names_in_folder(entry: Entry) -> set[str]:
    return {f"{entry.files[0].parent}/{name}" for name in entry.known_as()}


def _pair(pdfs: list[Entry], texts: list[Entry], names_of: Callable[[Entry], set[str]]) -> list[Entry]:
    """Give each PDF to the first free text with one of its names. Returns the PDFs that are left."""
    waiting: defaultdict[str, deque[Entry]] = defaultdict(deque)
    for text in texts if pdfs else ():
        for name in names_of(text):
            waiting[name].append(text)
    left = []
    for pdf in pdfs:
        for queue in (waiting[name] for name in sorted(names_of(pdf))):
            while queue and queue[0].namesake_pdf:
                queue.popleft()
            if queue:
                queue[0].namesake_pdf = pdf
                break
        else:
            left.append(pdf)
    return left


def settle_ids(entries: list[Entry]) -> None:
    """Number namesakes in reading order. These are the addresses of papers that have none yet."""
    taken = {entry.manuscript.id.casefold() for entry in entries}
    first: dict[str, Entry] = {}
    uses: Counter[str] = Counter()
    for entry in entries:
        manuscript = entry.manuscript
        key = manuscript.id.casefold()
        holder = first.setdefault(key, entry).manuscript
        if holder is not manuscript:
            while f"{key}-{FIRST_NUMBER + uses[key]}" in taken:
                uses[key] += 1
            entry.names.append(manuscript.id)
            manuscript.id = f"{manuscript.id}-{FIRST_NUMBER + uses[key]}"
            taken.add(manuscript.id.casefold())

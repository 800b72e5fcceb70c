"""Settle what it means that two entries have one name: a text and its PDF, or two papers that need two ids."""

from collections import Counter, defaultdict

from papershelf.readers.assembly.entry import Entry

FIRST_NUMBER = 2  # the first "report" has none


def paired_with_pdfs(entries: list[Entry]) -> list[Entry]:
    """A PDF goes with the text that has its name; of several, with the one in its own folder."""
    texts = defaultdict(list)
    for entry in entries:
        for name in () if entry.manuscript.pdf else entry.known_as():
            texts[name].append(entry)
    paired = set()
    for entry in entries:
        if pdf := entry.manuscript.pdf:
            free = [text for name in sorted(entry.known_as()) for text in texts[name] if not text.namesake_pdf]
            if text := min(free, key=lambda text: text.files[0].parent != pdf.parent, default=None):
                text.namesake_pdf = entry
                paired.add(id(entry))
    return [entry for entry in entries if id(entry) not in paired]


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

"""What the rest of a paper says about the names in its byline."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from papershelf.text.inline import Text, plain
from papershelf.text.keys import folded
from papershelf.text.vocabulary import Vocabulary

MAILBOXES = re.compile(r"([{\[(][^{}@\[\]()]{1,300}[}\])]|[^\s@]{1,60}+(?: \. [^\s@]{1,30}+)?)\s?@")
EMAIL = re.compile(rf"{MAILBOXES.pattern}\s?[\w-]+(?: ?\. ?[a-z][\w-]*| \. [A-Z]+\b|\.[A-Z]+\b)*")
SHORTEST_TELLING = 3  # letters; a shorter name is found in any address by chance
MOST_CAPITALISED = 3  # times as often as in lower case; a name is in lower case only in addresses
MOST_ADDRESSES = 3  # that spell one name, as "lee.example.org" does
STEM = 6  # letters of a long name that an address keeps


@dataclass(slots=True, eq=False)
class Clues:
    words: Vocabulary
    text: str  # of the whole paper, which may print the names again: in a running head, or among the references
    mailboxes: list[str]
    stated: str = ""  # the authors that the file's properties name, folded

    def is_common(self, word: str) -> bool:
        """Whether the paper also uses the word in lower case, other than in an address."""
        lower = word.lower()
        count = self.words.spellings.get(lower, 0)
        count -= count and sum(lower in mailbox for mailbox in self.mailboxes)
        if 0 < count <= self.words.spellings[word] and count <= MOST_ADDRESSES:
            count -= sum(self.text.count(sign + lower) for sign in "./~")
        return count > 0 and count * MOST_CAPITALISED >= self.words.spellings[word]

    def support(self, name: Sequence[str]) -> int:
        """How many kinds of evidence there are that these words, given names first, are one whole name."""
        return self._has_mailbox(name) + (self._is_printed_again(name) or folded("".join(name)) in self.stated)

    def _has_mailbox(self, name: Sequence[str]) -> bool:
        keys = [*map(folded, name)]
        given, family = keys[0], keys[-1]
        forms = (given + family[:1], given[:1] + family[:STEM], family + given[:1])
        telling = tuple(form for form in forms if len(form) >= SHORTEST_TELLING)
        initials = "".join(key[:1] for key in keys)
        return any(
            mailbox.startswith(telling)
            or mailbox in (given, family, initials, initials[:-1] + family)
            or (given in mailbox and family in mailbox)
            for mailbox in self.mailboxes
        )

    def _is_printed_again(self, name: Sequence[str]) -> bool:
        whole, initial, family = " ".join(name), name[0][0], name[-1]
        forms = (f", {whole}", f"{whole} and", f"{whole}.", f"{family}, {initial}", f"{initial}. {family}")
        reach = len(whole) + len(" and")
        place = self.text.find(family) if self.words.spellings[family] > 1 else -1
        while place >= 0:
            if any(map(self.text[max(place - reach, 0) : place + reach].__contains__, forms)):
                return True
            place = self.text.find(family, place + 1)
        return False


def mailboxes_in(text: Text) -> list[str]:
    groups = MAILBOXES.findall(plain(text)) if "@" in text else []
    return [key for group in groups for box in re.split("[,;|]", group) if (key := folded(box).strip("0123456789"))]

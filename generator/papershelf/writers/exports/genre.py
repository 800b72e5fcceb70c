"""What kind of publication a venue's name points to."""

import re
from enum import Enum

MEETING = re.compile(
    r"\b(?:Conf(?:erence)?|Workshop|Symp(?:osium)?|Meeting|Congress|Advances in Neural|"
    r"Proc(?:eedings)?\b(?!\.? (?:of )?(?:the )?(?:Nat|R\b|Roy|IEEE\W*$))|"
    r"NIPS|NeurIPS|ICML|ICLR|CVPR|ICCV|ECCV|ACL|EMNLP|NAACL|AAAI|IJCAI|KDD|SIGIR|AISTATS|ICASSP)\b",
    re.IGNORECASE,
)
NOT_A_JOURNAL = re.compile(
    r"\b(?:arXiv|CoRR|preprint|thesis|dissertation|Tech(?:nical|\.) rep\w*|Press|Springer|Wiley|Publish\w+|Blog)\b",
    re.IGNORECASE,
)


class Genre(Enum):
    ARTICLE = "article"
    CONFERENCE_PAPER = "conference paper"
    OTHER = "other"


def genre_of(venue: str) -> Genre:
    if MEETING.search(venue):
        return Genre.CONFERENCE_PAPER
    return Genre.ARTICLE if venue and not NOT_A_JOURNAL.search(venue) else Genre.OTHER

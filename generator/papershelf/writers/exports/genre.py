"""What kind of publication a work is: as its record says, or else as its venue's name suggests."""

import re
from functools import lru_cache

from papershelf.model.metadata import Genre, Metadata
from papershelf.model.references import Reference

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


def genre_of(work: Metadata | Reference) -> Genre:
    if isinstance(work, Metadata) and work.genre:
        return work.genre
    return _genre_of_venue(work.venue) or (Genre.PREPRINT if work.arxiv_id else Genre.OTHER)


@lru_cache(maxsize=5_000)
def _genre_of_venue(venue: str) -> Genre:
    if MEETING.search(venue):
        return Genre.CONFERENCE_PAPER
    return Genre.ARTICLE if venue and not NOT_A_JOURNAL.search(venue) else Genre.UNKNOWN

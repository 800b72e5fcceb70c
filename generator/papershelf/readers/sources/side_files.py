"""Files that lie among papers and have their endings, but that are about something else."""

import re
from collections.abc import Sequence
from pathlib import PurePath

CORRECTIONS_NAME = re.compile(r"papers\.ya?ml(?:\.txt|\.ya?ml)?", re.IGNORECASE)  # Windows hides an ending it adds
SIDE_FILE = re.compile(
    r"(?:readme(?:[._-][\w-]{2,5})?|licen[cs]e|copying|changelog|contributing|code_of_conduct)\.(?:md|txt)"
    rf"|{CORRECTIONS_NAME.pattern}"
    r"|(?:requirements|robots)\.txt|sitemap\.xml|cache-\w+\.arrow|(?:~\$|\.).*"
    r"|(?:dataset_dict|dataset_infos?|state|index_store|graph_store|layout|\w*vector_store)\.json",
    re.IGNORECASE,
)
# Marker and MinerU write these beside the Markdown that they make.
WORKING_FILE = re.compile(
    r"(?:(.*)_)?content_list(?:_v2)?\.json|(.*)_(?:(?:meta|middle|model)\.json|(?:layout|spans?|origin)\.pdf)"
)
CONVERTED = (".md", ".mmd", ".markdown")
TWIN_MARK = ".public"
MINERU_TEXT = "full.md"  # its web service names the other files after the job


def public_twin(name: str) -> str:
    """The name of a bibliography's copy that has no private notes or paths, which stands in for it in a clone."""
    path = PurePath(name.removesuffix(".gz"))
    return f"{path.stem}{TWIN_MARK}{path.suffix}"


def is_public_twin(name: str) -> bool:
    return PurePath(name).stem.endswith(TWIN_MARK)


def side_files_among(names: Sequence[str]) -> set[str]:
    """Of one folder's files. "city_layout.pdf" is a paper, unless "city.md" lies beside it."""
    present = set(names)
    side_files = {name for name in names if SIDE_FILE.fullmatch(name)} | set(map(public_twin, names))
    texts = {PurePath(name).stem for name in present - side_files if name.endswith(CONVERTED)}
    for name in names:
        if working := WORKING_FILE.fullmatch(name):
            stem = working[1] or working[2]
            if stem in texts or MINERU_TEXT in present or (texts and not stem):
                side_files.add(name)
    return side_files

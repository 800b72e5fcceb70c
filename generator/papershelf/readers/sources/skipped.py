"""Account for the files of a folder that were not read."""

from papershelf.config import CONFIG_FILES, CORRECTIONS_FILES, LOCK_FILE
from papershelf.readers.sources.files import FORMATS, PICTURES, SourceFile
from papershelf.readers.sources.side_files import SIDE_FILE, is_public_twin
from papershelf.terminal import counted, listed

NEVER_PAPERS = {".py", ".ipynb", ".js", ".css", ".sh", ".toml", ".yml", ".yaml", ".lock", ".log", ".whl", ".svg"}
NEVER_PAPERS |= {".aux", ".sty", ".cls", ".bst", ".ini", ".db", ".json", ".arrow"}  # the last two only as side files
OWN_FILES = {*CONFIG_FILES, *CORRECTIONS_FILES, LOCK_FILE}


def may_be_paper(file: SourceFile) -> bool:
    name = file.path.name
    if name.startswith("."):
        return file.format in FORMATS and not name.startswith("._")  # macOS keeps a file's attributes in those
    return _is_counted(file) and file.format not in NEVER_PAPERS and not SIDE_FILE.fullmatch(name)


def skipped_summary(files: list[SourceFile]) -> str:
    """Empty when there is nothing to tell."""
    doubtful = [file.name for file in files if may_be_paper(file)]
    total = sum(_is_counted(file) or may_be_paper(file) for file in files)
    if not doubtful:
        return f"skipped {counted(total, 'file')} of other kinds than papers" if total else ""
    fix = "convert, unpack or rename any of these that holds papers"
    return f"skipped {counted(total, 'file')}; {fix}: {listed(doubtful)}"


def _is_counted(file: SourceFile) -> bool:
    name = file.path.name
    return not (name.startswith(".") or name in OWN_FILES or file.format in PICTURES or is_public_twin(name))

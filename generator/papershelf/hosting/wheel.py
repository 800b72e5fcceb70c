"""Pack the running papershelf as a wheel. This needs no build tool, no network and no trace of the first wheel."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib import import_module
from importlib.metadata import Distribution
from pathlib import Path

# The installer's own records, such as where it found the package, are not part of a wheel.
DESCRIPTION_FILES = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")
# The earliest that a zip file can hold: the same code always gives the same wheel.
TIMESTAMP = (1980, 1, 1, 0, 0, 0)
PLAIN_FILE = 0o100644 << 16  # its Unix mode, where a zip file keeps that


def pack_wheel(installed: Distribution) -> tuple[str, bytes]:
    """The wheel's file name and content."""
    release = f"papershelf-{installed.version}"
    files = _package_files()
    for name in DESCRIPTION_FILES:
        if text := installed.read_text(name):
            files[f"{release}.dist-info/{name}"] = text.encode()
    record = f"{release}.dist-info/RECORD"
    files[record] = _record(files, record)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, TIMESTAMP)
            entry.external_attr = PLAIN_FILE
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{release}-py3-none-any.whl", content.getvalue()


def _package_files() -> dict[str, bytes]:
    files = {}
    for package in ("papershelf", "papershelf_templates"):
        folder = Path(import_module(package).__path__[0])
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent)
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
                files[name.as_posix()] = path.read_bytes()
    return files


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()

"""Say how another machine installs this same papershelf, which is not on PyPI."""

import json
import re
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from papershelf.hosting.wheel import pack_wheel
from papershelf.problems import PapershelfError

WHEEL_FOLDER = "vendor"
# "papershelf", "papershelf[pdf]>=1": anything that pip would look up in a package index.
BARE_NAME = re.compile(r"\s*papershelf\s*(?:\[[^\]]*\]\s*)?(?:$|[=<>!~;(#])", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Requirement:
    line: str
    files: dict[str, bytes] = field(default_factory=dict)  # to place in the library, by path


def choose_requirement(given: str | None, with_pdf: bool) -> Requirement:
    extra = "[pdf]" if with_pdf else ""
    if given:
        return _given(given.strip(), extra)
    installed = distribution("papershelf")
    if address := _public_git_address(installed.read_text("direct_url.json")):
        return Requirement(f"papershelf{extra} @ {address}")
    return _wheel(*pack_wheel(installed), extra)


def _given(requirement: str, extra: str) -> Requirement:
    if BARE_NAME.match(requirement):
        raise PapershelfError(
            f"--requirement {requirement}: papershelf is not on PyPI, so that would install someone else's package; "
            "give a wheel, or an address such as 'papershelf @ git+https://…'"
        )
    wheel = Path(requirement)
    if wheel.suffix == ".whl" and "://" not in requirement and wheel.is_file():
        return _wheel(wheel.name, wheel.read_bytes(), extra)
    return Requirement(requirement)


def _wheel(name: str, content: bytes, extra: str) -> Requirement:
    return Requirement(f"./{WHEEL_FOLDER}/{name}{extra}", {f"{WHEEL_FOLDER}/{name}": content})


def _public_git_address(direct_url: str | None) -> str | None:
    """The installed commit, without credentials. A workflow has no SSH key and cannot see this machine's files."""
    origin = json.loads(direct_url or "{}")
    url = urlsplit(origin.get("url", ""))
    if origin.get("vcs_info", {}).get("vcs") != "git" or url.scheme not in ("https", "http", "git"):
        return None
    subdirectory = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    host = url.netloc.rpartition("@")[2]
    return f"git+{url.scheme}://{host}{url.path}@{origin['vcs_info']['commit_id']}{subdirectory}"

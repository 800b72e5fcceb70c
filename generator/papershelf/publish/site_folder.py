"""Put a finished site in the place of the previous one, in one step, keeping whatever there is not ours."""

import ctypes
import os
import re
import shutil
from pathlib import Path

from papershelf import disk
from papershelf.config import LEDGER
from papershelf.problems import PapershelfError

_MADE_BY_MKDOCS = re.compile(rb"""<meta name=["']?generator["']? content=["']?mkdocs|\nMkDocs version :|base_url = """)
# From the themes, the search plugin and our own part of the docs folder, which may hold text that is now withheld.
_FILLED_BY_MKDOCS = re.compile(
    r"(?:papers|catalogue|pagefind|search|webfonts|assets/(?:javascripts|stylesheets|papershelf|search))/"
    r"|(?:css|js)/(?:base|bootstrap|brands|darkmode|fontawesome|solid|v4-font-face)\b|img/(?:favicon.ico|grid.png)"
    r"|sitemap\.xml|404\.html"
)
_DATED_GZIP = re.compile(rb"\x1f\x8b\x08.(?!\0{4})", re.DOTALL)
_CURRENT_FOLDER, _EXCHANGE = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS


def refuse_if_foreign(site: Path) -> None:
    if site.exists() and not (site.is_dir() and _is_replaceable(site)):
        raise PapershelfError(
            f"{site}: neither papershelf nor MkDocs made this, so it is left alone; "
            "move it away, or name another `site_dir` in mkdocs.yml"
        )


def _is_replaceable(site: Path) -> bool:
    if all(entry.name.startswith(".") for entry in site.iterdir()):
        return True
    # The ledger alone is no proof: as a dot file it outlives `rm -r site/*`.
    if (site / LEDGER).is_file() and ((site / "sitemap.xml.gz").exists() or not (site / "index.html").exists()):
        return True
    if (site / "sitemap.xml.gz").exists() and (site / "search/search_index.json").exists():
        return True
    pages = (site / "index.html", site / "404.html")
    return any(page.is_file() and _MADE_BY_MKDOCS.search(page.read_bytes()) for page in pages)


def write_ledger(site: Path) -> None:
    """List what this build wrote, so that the next can tell it from files that the user adds."""
    names = (name for name in disk.files_in(site) if not name.startswith("."))
    disk.write(site / LEDGER, b"".join(os.fsencode(name) + b"\n" for name in names))


def replace_site(site: Path, finished: Path) -> None:
    site = site.resolve()
    site.mkdir(parents=True, exist_ok=True)
    outdated = _carry_over(site, finished)
    shutil.copymode(site, finished)
    if not _exchange(site, finished):
        _replace_file_by_file(site, finished, outdated)
    shutil.rmtree(finished)


def _carry_over(site: Path, finished: Path) -> list[str]:
    """Take along dot files and the user's own files. Returns the others that the new site lacks."""
    ours = _listed_in_ledger(site)
    for entry in site.glob(".*"):
        if entry.is_dir() and not entry.is_symlink():  # whole, since git needs even its empty folders
            shutil.copytree(
                entry, finished / entry.name, symlinks=True, copy_function=disk.link_or_copy, dirs_exist_ok=True
            )
    outdated = []
    for name in sorted(set(disk.files_in(site)) - set(disk.files_in(finished))):
        is_built = _is_made_by_mkdocs(site, name) if ours is None else name in ours
        if disk.UNFINISHED in name or (is_built and not name.startswith(".")):
            outdated.append(name)
        else:
            disk.link_or_copy(site / name, finished / name)
    return outdated


def _is_made_by_mkdocs(site: Path, name: str) -> bool:
    """For a site without a ledger. What cannot be told from a file of the user's counts as one."""
    is_page = name.endswith(".html") and _MADE_BY_MKDOCS.search((site / name).read_bytes())
    return bool(is_page or _FILLED_BY_MKDOCS.match(name))


def _listed_in_ledger(site: Path) -> set[str] | None:
    """None if MkDocs made the site without us. It then spares our earlier ledger, but it dates its sitemap."""
    ledger, sitemap = site / LEDGER, site / "sitemap.xml.gz"
    if not ledger.is_file() or (sitemap.is_file() and _DATED_GZIP.match(sitemap.read_bytes())):
        return None
    return set(os.fsdecode(ledger.read_bytes()).splitlines())


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders atomically. False where the system cannot: on Windows, across devices, at a mount point."""
    if os.name != "posix":
        return False
    system, one, other = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
    return hasattr(system, "renamex_np") and system.renamex_np(one, other, _EXCHANGE) == 0


def _replace_file_by_file(site: Path, finished: Path, outdated: list[str]) -> None:
    """Every file stays whole, and the ledger covers the old and the new until the old is gone."""
    ledger = (finished / LEDGER).read_bytes()
    disk.write(site / LEDGER, ledger + b"".join(os.fsencode(name) + b"\n" for name in outdated))
    for name in disk.files_in(finished):
        if name != LEDGER and not (name.startswith(".") and os.path.lexists(site / name)):
            with disk.replacing(site / name) as unfinished:
                disk.link_or_copy(finished / name, unfinished)
    for name in outdated:
        disk.remove_with_empty_parents(site, name)
    disk.write(site / LEDGER, ledger)

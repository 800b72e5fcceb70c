"""Take unchanged pages over from the previous site, so that MkDocs neither themes nor copies them again."""

from collections.abc import Collection, Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation

from papershelf import disk
from papershelf.cache import Cache, code_key, key_of, key_of_folders
from papershelf.config import Project, config_key
from papershelf.publish.pages import RenderedPage

PUBLISHED = "published"


def theme_key(project: Project, config: MkDocsConfig, nav: Navigation) -> str:
    """Stands for all that the theme puts around a page."""
    own_templates = key_of_folders([project.custom_dir] if project.custom_dir else [])
    from_command = config.site_url, config.theme.name, config.use_directory_urls
    return key_of(code_key(), config_key(project.root), from_command, own_templates, _describe(nav.items))


def _describe(items: list[StructureItem]) -> list[object]:
    return [
        (str(item.title), repr([getattr(item, name, "") for name in ("url", "meta")]), _describe(_children(item)))
        for item in items
    ]


def _children(item: StructureItem) -> list[StructureItem]:
    return getattr(item, "children", None) or []


class Reuse:
    """The cache says which files each page became, and how they stood. They count only if they still stand so."""

    def __init__(self, cache: Cache, theme: str, files: Files, edited: Collection[str]) -> None:
        self._cache = cache
        self._pages = {key_of(theme, key): parts for key, parts in _pages_in(files, edited)}

    def take_over(self, previous: Path) -> int:
        """Returns the number of pages."""
        published = self._cache.get(PUBLISHED, dict) or {}
        unchanged = [parts for key, parts in self._pages.items() if published.get(key) == _state(previous, parts)]
        for parts in unchanged:
            for file in parts:
                disk.link_or_copy(f"{previous}/{file.dest_uri}", file.abs_dest_path)
                file.inclusion = InclusionLevel.EXCLUDED
        return len(unchanged)

    def record(self, site: Path) -> None:
        states = {key: _state(site, parts) for key, parts in self._pages.items()}
        self._cache.put(PUBLISHED, {key: state for key, state in states.items() if all(state)})


def _pages_in(files: Files, edited: Collection[str]) -> Iterator[tuple[str, list[File]]]:
    for file in files:
        if isinstance(file.page, RenderedPage) and not any(name in edited for name in file.page.written.files):
            parts = filter(None, map(files.src_uris.get, file.page.written.files))
            yield file.page.written.key, [part for part in parts if part.inclusion.is_included()]


def _state(site: Path, parts: list[File]) -> list[disk.Signature]:
    """Size and date. The signature's last part changes with every new hard link."""
    return [disk.signature(f"{site}/{file.dest_uri}")[:2] for file in parts]

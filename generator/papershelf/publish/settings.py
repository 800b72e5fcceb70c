"""Read mkdocs.yml, or do without one, and fit our theme into the site's."""

import io
import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.theme import Theme
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

import papershelf_templates.theme
from papershelf.config import Options, Project, config_file, read_options
from papershelf.problems import PapershelfError

NAME = "papershelf"  # of the plugin and of the theme
SEARCH_PAGE = "search/index.html"
DEFAULT_TITLE = "Library"

_THEME_FOLDER = str(Path(papershelf_templates.theme.__file__).parent)
_OUR_NAMES = {NAME, *(option.name for option in fields(Options))}
_SEARCH_PLUGINS = {"search", "material/search"}
_EXTENSIONS_THAT_READ_FILES = ("snippets", "include", "b64")


def read_settings(root: Path) -> dict[str, Any]:
    """What the folder's mkdocs.yml says, unvalidated."""
    path = config_file(root)
    return _read(path) if path else {}


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            settings = yaml_load(file, get_yaml_loader(config=MkDocsConfig(config_file_path=str(path))))
    except ConfigurationError as error:
        raise PapershelfError(f"{path.name}: {' '.join(str(error).split())}") from None
    except TypeError:  # a bare number
        settings = None
    if not isinstance(settings, dict):
        raise PapershelfError(f"{path.name}: expected settings such as `site_name: My library`")
    if misplaced := next((name for name in settings if name in _OUR_NAMES), None):  # MkDocs would only warn
        raise PapershelfError(f"{path.name}: `{misplaced}` has no effect there; options go under `plugins: - {NAME}:`")
    return settings


def plugins_with(settings: Mapping[str, Any], given: Mapping[str, object]) -> list[Any]:
    """The site's plugins with ours among them, its options overridden by those `given`."""
    theme = settings.get("theme") or NAME
    has_our_theme = (theme.get("name") if isinstance(theme, dict) else theme) == NAME
    listed = settings.get("plugins") or ([] if has_our_theme or "plugins" in settings else ["search"])
    if not isinstance(listed, list | dict):
        raise PapershelfError("mkdocs.yml: `plugins` must be a list, with `- ` before each name")
    plugins = [{name: options} for name, options in listed.items()] if isinstance(listed, dict) else list(listed)
    ours = next((item for item in plugins if item == NAME or (isinstance(item, dict) and NAME in item)), None)
    if ours is None:
        plugins.append(ours := NAME)
    options = (ours[NAME] if isinstance(ours, dict) else None) or {}
    if not isinstance(options, dict) or (isinstance(ours, dict) and len(ours) > 1):
        raise PapershelfError(f"mkdocs.yml: write the options as `name: value`, indented further than `{NAME}:`")
    options = {name: value for name, value in options.items() if name != "enabled"}  # MkDocs' switch for its commands
    plugins[plugins.index(ours)] = {NAME: options | dict(given)}
    return plugins


def read_project(root: Path, given: Mapping[str, object]) -> Project:
    """For work that needs no site."""
    settings = read_settings(root)
    options = next(item[NAME] for item in plugins_with(settings, given) if isinstance(item, dict) and NAME in item)
    return Project(root, _folder(root, settings, "docs"), _folder(root, settings, "site"), read_options(options))


def _folder(root: Path, settings: Mapping[str, Any], name: str) -> Path:
    return Path(os.path.normpath(root / str(settings.get(f"{name}_dir") or name)))


def loading_arguments(root: Path, given: Mapping[str, object]) -> dict[str, Any]:
    """For MkDocs' `load_config` and `serve`."""
    settings = read_settings(root)
    arguments: dict[str, Any] = {"plugins": plugins_with(settings, given)}
    arguments["theme"] = None if settings.get("theme") else NAME
    arguments["site_name"] = None if settings.get("site_name") else DEFAULT_TITLE
    if path := config_file(root):
        return arguments | {"config_file": str(path)}
    return arguments | {"config_file": io.StringIO(), "config_file_path": str(root / "mkdocs.yml")}


def fit_theme(config: MkDocsConfig) -> None:
    """In another Material theme our folder comes last, so that it adds templates and replaces none."""
    if config.theme.name == "mkdocs" and not _read(Path(config.config_file_path)).get("theme"):
        config.theme = Theme(NAME)
    if not any(Path(folder).parts[-2:] == ("material", "templates") for folder in config.theme.dirs):
        raise PapershelfError(f"theme '{config.theme.name}': papers need the theme '{NAME}' or 'material'")
    if _THEME_FOLDER not in config.theme.dirs:
        config.theme.dirs.append(_THEME_FOLDER)
    config.theme.static_templates.add(SEARCH_PAGE)


def project_of(config: MkDocsConfig, options: Options) -> Project:
    """MkDocs may be building into a temporary folder, so the site's usual place comes from the file."""
    if f"{NAME} #2" in config.plugins:
        raise PapershelfError(f"mkdocs.yml: `{NAME}` is listed twice under `plugins`; put its options together")
    custom_dir = Path(config.theme.custom_dir) if config.theme.custom_dir else None
    home_title = config.site_name if config.theme.name == NAME else None
    path = Path(config.config_file_path).absolute()
    site = _folder(path.parent, _read(path) if path.exists() else {}, "site")
    return Project(path.parent, Path(config.docs_dir), site, options, custom_dir, home_title)


def has_material_search(config: MkDocsConfig) -> bool:
    return not _SEARCH_PLUGINS.isdisjoint(config.plugins)


def is_self_contained(config: MkDocsConfig) -> bool:
    """Whether we know all that the site is made from. Another plugin or a hook may read or change anything."""
    path = Path(config.config_file_path)
    return (
        set(config.plugins) <= {NAME, *_SEARCH_PLUGINS}
        and not any(word in str(name) for name in config.markdown_extensions for word in _EXTENSIONS_THAT_READ_FILES)
        and not (path.exists() and b"INHERIT" in path.read_bytes())
    )

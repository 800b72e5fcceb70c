"""A Markdown page, and the templates that write one."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from papershelf.terminal import counted
from papershelf.text.inline import has_damage, plain
from papershelf.text.mathml import mathml
from papershelf.text.subjects import category_name
from papershelf.writers import addresses, escapes, phrases, tables, text
from papershelf.writers.maths import as_maths

DESCRIPTION_LENGTH = 200
UNWRAPPED = 1 << 20


@dataclass(slots=True)
class Page:
    path: str  # of the Markdown file, within the docs folder
    body: str
    meta: dict[str, Any] = field(default_factory=dict)  # its front matter
    files: dict[str, bytes] = field(default_factory=dict)  # pictures and downloads, by their path within that folder

    @property
    def markdown(self) -> str:
        meta = yaml.dump(self.meta, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=UNWRAPPED)
        return f"---\n{meta}---\n\n{self.body}"


def write_page(path: str, template: str, overrides: Path | None, meta: dict[str, Any], **context: Any) -> Page:
    """The template also gets `root`, the way from the page back to the docs folder."""
    body = templates(overrides).get_template(template).render(root=root_of(path), **context)
    return Page(path, f"{body.strip()}\n", meta)


def page_meta(title: str, description: str = "") -> dict[str, Any]:
    """Themes print these two as they are, so they are stored as HTML."""
    meta = {"title": title, "description": phrases.shortened(description, DESCRIPTION_LENGTH)}
    return {name: escapes.attribute(value) for name, value in meta.items() if value}


def root_of(path: str) -> str:
    return "../" * path.count("/")


def templates(overrides: Path | None) -> Environment:
    files = overrides.rglob("*.jinja") if overrides else ()
    return _environment(overrides, frozenset(files))


@cache
def _environment(overrides: Path | None, present: frozenset[Path]) -> Environment:
    """One for each set of files: Jinja notices an edit, but not a new file that replaces one of ours."""
    loaders: list[BaseLoader] = [FileSystemLoader(overrides)] if overrides else []
    loader = ChoiceLoader([*loaders, PackageLoader("papershelf_templates", "pages")])
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.auto_reload = overrides is not None  # ours do not change, and looking costs each page ten calls
    environment.globals.update(addresses=addresses)
    environment.filters.update(
        markdown=text.as_markdown,
        label=text.as_label,
        row=text.as_row,
        lines=text.as_lines,
        html=text.as_html,
        maths=as_maths,
        attribute=escapes.attribute,
        preformatted=escapes.html_text,
        web_address=escapes.web_address,
        author_list=phrases.author_list,
        category_name=category_name,
        back_links=phrases.back_links,
        counted=counted,
        shortened=phrases.shortened,
        plain=plain,
        cell_groups=tables.cell_groups,
        kind=lambda block: type(block).__name__,
    )
    environment.tests.update(
        convertible=lambda latex: bool(mathml(escapes.one_line(latex), True)),
        damaged=has_damage,
        needing_html=tables.needs_html,
        locatable=lambda name, locate: bool(locate(name)),
    )
    return environment

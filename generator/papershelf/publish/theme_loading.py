"""Spare each build two fixed costs of Material: listing its 14,000 icons, and compiling its templates again."""

import os
from pathlib import Path
from types import CodeType

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from jinja2.bccache import Bucket
from mkdocs.theme import Theme


class _Loader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs would drop all that is in dot folders anyway. They can still be loaded."""
        names: set[str] = set()
        for root in self.searchpath:
            for folder, subfolders, files in os.walk(root):
                subfolders[:] = [name for name in subfolders if not name.startswith(".")]
                names.update(Path(folder, name).relative_to(root).as_posix() for name in files)
        return sorted(names)


class CompiledTemplates(BytecodeCache):
    """In memory only: on disk it would be code that could come with a cloned folder."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


def speed_up(theme: Theme, compiled: CompiledTemplates) -> None:
    usual = theme.get_env

    def get_env() -> Environment:
        environment = usual()
        if type(environment.loader) is FileSystemLoader:
            environment.loader = _Loader(environment.loader.searchpath)
        environment.bytecode_cache = compiled
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]  # no event comes between making it and using it

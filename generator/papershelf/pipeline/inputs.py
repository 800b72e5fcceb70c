"""What a library is made from."""

from pathlib import Path

from papershelf.config import CONFIG_FILES, DEFAULT_SOURCE, LOCK_FILE, Project, names_work
from papershelf.problems import PapershelfError
from papershelf.readers import ReadOptions, Selection, source_files
from papershelf.readers.sources.files import source_path
from papershelf.readers.sources.hub import is_remote


def reading_options(project: Project) -> ReadOptions:
    options = project.options
    return ReadOptions(
        root=project.root,
        selection=Selection(options.ids, options.categories, options.limit, options.authors),
        fields=options.fields,
        images=Path(options.images) if options.images else None,
        corrections=Path(options.corrections) if options.corrections else None,
        ignore=tuple(filter(None, (project.docs, project.site, project.custom_dir))),
    )


def require_sources(project: Project) -> None:
    if not project.sources:
        raise PapershelfError("no sources: name a file or folder of papers, or list some under `sources` in mkdocs.yml")
    for source in filter(None, (*project.sources, project.options.corrections)):
        path = (project.root / source_path(source)).resolve()
        for folder in filter(None, (project.docs, project.site, project.custom_dir)):
            if path.is_relative_to(folder.resolve()):
                raise PapershelfError(
                    f"{source}: all that is in {folder.name}/ is published as it is, so it cannot be a source; "
                    f"move it to another folder, such as {DEFAULT_SOURCE}/"
                )
    if project.options.images and not (project.root / project.options.images).is_dir():
        raise PapershelfError(f"option 'images': there is no folder {project.options.images}")


def has_remote_source(project: Project) -> bool:
    """Then an unchanged folder does not mean an unchanged site: a download may succeed this time."""
    return project.options.fetch or any(is_remote(source) or names_work(source) for source in project.sources)


def input_files(project: Project) -> list[Path]:
    """Everything here whose change means a rebuild, apart from the docs folder and the papers' pictures."""
    local = [source for source in project.sources if not is_remote(source)]
    paths = [
        *(source_files(local, reading_options(project)) or ()),
        *(project.root / name for name in (*CONFIG_FILES, LOCK_FILE)),
    ]
    return [*paths, project.custom_dir] if project.custom_dir else paths

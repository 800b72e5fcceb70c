"""A library's folder, built in this process as far as its Markdown, which is many times quicker than a command."""

import json
import pickle
import random
import shutil

from papershelf.config import Project, read_options
from papershelf.pipeline import worker_process, workers
from papershelf.pipeline.generate import generate
from papershelf.pipeline.run import Run
from papershelf.terminal import no_progress
from papershelf.workspace import Workspace
from pdf_files import Sheet, pdf_bytes

SYLLABLES = ["mo", "ra", "ti", "len", "sa", "pon", "du", "ker", "vi", "nal"]


def prose(subject, sentences=12):
    """Its words are its own, and it holds the subject once."""
    chance = random.Random(subject)

    def word():
        return "".join(chance.choices(SYLLABLES, k=3))

    rest = (f"We saw that the {word()} of a {word()} was {word()} in the {word()} {word()}." for _ in range(sentences))
    return " ".join([f"The body is about {subject} alone.", *rest])


def paper(title, subject="", authors="Ann Lee and Bo Wu", imprint="", sentences=12):
    body = prose(subject or title, sentences)
    return f"# {title}\n\n{authors}\n\n{imprint}\n\n## Abstract\n\nWe sum it up.\n\n## 1 Introduction\n\n{body}\n"


def pdf(title, subject="", authors="Ann Lee and Bo Wu", stamp="", trailer=""):
    sheet = Sheet().line(("B", title), size=18).line(authors, gap=6).heading("Abstract").paragraph("We sum it up.")
    sheet.heading("1 Introduction").paragraph(prose(subject or title))
    if stamp:
        sheet.put(35, 560, f"arXiv:{stamp}  [cs.LG]  4 Jan 2021", size=20, matrix="0 1 -1 0")
    return pdf_bytes([sheet], trailer=trailer)


class OwnProcess(workers.Workers):
    def __init__(self):
        super().__init__()
        self.done = []

    def start(self, count):
        pass

    def run(self, jobs, time_limit):
        for name, job in jobs.items():
            self.done.append(job.function)
            yield name, pickle.loads(pickle.dumps(worker_process._outcome(pickle.loads(pickle.dumps(job)))))


class Library:
    def __init__(self, folder):
        self.folder = folder
        (folder / "papers").mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def add(self, files):
        for name, content in files.items():
            self.write(f"papers/{name}", content)
        return self

    def remove(self, name):
        (self.folder / "papers" / name).unlink()

    def rename(self, name, new):
        (self.folder / "papers" / name).rename(self.folder / "papers" / new)

    def build(self, papers_yml=None, **options):
        """Returns each page's title by its address."""
        if papers_yml is not None:
            self.write("papers.yml", papers_yml)
        project = Project(self.folder, self.folder / "docs", self.folder / "site", read_options(options))
        workspace, own = Workspace(self.folder), OwnProcess()
        run = Run(project, workspace.cache, own, no_progress)
        with workspace.locked():
            generated = generate(run, lambda _: None)
            workspace.cache.keep_only(generated.keys)
        self.shelf, self.jobs, self.refusals = generated.shelf, own.done, run.report.refusals
        self.messages = "\n".join(run.report.notices + run.report.refusals)
        return {name: paper.metadata.title for name, paper in self.shelf.papers.items()}

    def metadata(self, name):
        return self.shelf.papers[name].metadata

    def page(self, name):
        return (self.folder / f"docs/papers/{name}.md").read_text(encoding="utf-8")

    def publishes(self, words):
        files = [path for path in (self.folder / "docs").rglob("*") if path.is_file()]
        return any(words.encode() in path.read_bytes() for path in [*files, self.folder / "papers.lock"])

    def clone(self, *without):
        folder = self.folder.with_name("clone")
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns("docs", ".papershelf", *without))
        return Library(folder)

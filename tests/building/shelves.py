"""Small invented libraries, and the commands run on them as a user would."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

PATIENCE = 120  # seconds, after which a test fails instead of hanging
TITLES = {
    "tides": "Counting Barnacles Between Two Tides",
    "moss": "How Moss Finds the Northern Wall",
    "kites": "Steering Kites with a Single Thread",
}
FILLER = "We watched the site each morning and wrote down all that had changed since the evening before. " * 6


def text_of(name, extra="", cites="moss"):
    return (
        f"## Abstract\n\nThis is a study of {name}.\n\n"
        f"## 1 Introduction\n\nEarlier work looked at walls [1] and at ponds [2]. {FILLER}\n\n"
        f"## 2 Method\n\nOnly this paper says {name}word. {extra} {FILLER}\n\n"
        f"## References\n\n[1] Ada Example. {TITLES[cites]}. Journal of Examples, 2020.\n\n"
        "[2] Bo Sample. A Short History of Garden Ponds. Sample Letters, 2011.\n"
    )


def row(name, text=None, **changes):
    about = {"id": name, "title": TITLES.get(name, f"On {name}"), "authors": ["Ada Example"], "year": 2020}
    about["categories"] = ["cs.CV" if name == "kites" else "cs.LG"]
    return {"markdown_text": text or text_of(name, **changes), "pdf_metadata": about}


class Shelf:
    """A library's folder."""

    def __init__(self, folder):
        self.folder, self.site, self.docs = folder, folder / "site", folder / "docs"
        folder.mkdir(exist_ok=True)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def put(self, *rows, name="papers/a.jsonl"):
        self.write(name, "".join(json.dumps(item) + "\n" for item in rows))

    def start(self, *arguments, program="papershelf", env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | options
        command = [sys.executable, "-m", program, *arguments]
        environment = os.environ | {"NO_MKDOCS_2_WARNING": "1"} | (env or {})
        return subprocess.Popen(command, cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, **options)

    def run(self, *arguments, status=0, **options):
        """Returns all that the command printed."""
        with self.start(*arguments, **options) as process:
            try:
                output = process.communicate(timeout=PATIENCE)[0]
            finally:
                process.kill()
        assert process.returncode == status, output
        assert "Traceback" not in output, output
        return output

    def page(self, name):
        return (self.site / "papers" / name / "index.html").read_text(encoding="utf-8")

    def published(self):
        return {path.name for path in (self.site / "papers").iterdir()}

    def cold_copy(self, *arguments):
        """The same input, built from nothing in another folder on another day."""
        folder = self.folder.with_name(f"{self.folder.name}-cold")
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns("site", "docs", ".papershelf"))
        cold = Shelf(folder)
        cold.run("build", *arguments, env={"SOURCE_DATE_EPOCH": "86400"})
        return cold


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fault(kind, **settings):
    """The environment in which every Python process has this fault, from faults/sitecustomize.py."""
    return {"PYTHONPATH": str(Path(__file__).with_name("faults")), "FAULT": json.dumps({"kind": kind, **settings})}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result

"""The manual and the example library, as the root mkdocs.yml builds them."""

import shutil
import subprocess
import sys
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

ROOT = Path(__file__).parent.parent


def test_the_manual_builds_strictly_and_the_examples_cite_one_another(tmp_path):
    generated = shutil.ignore_patterns("papers", "catalogue", ".papershelf-files")
    shutil.copytree(ROOT / "docs", tmp_path / "docs", ignore=generated)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    page = LexborHTMLParser((tmp_path / "site/papers/tide-staff/index.html").read_text(encoding="utf-8"))
    citing = {link.attributes["href"].split("/")[1] for link in page.css('nav[aria-labelledby="cited-by"] li a')}
    assert citing == {"tide-ledgers", "storm-surges", "ledgers-talk"}

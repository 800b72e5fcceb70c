"""Build the corpus, score the site, and fail if a score is worse than floors.toml allows.

Usage: scores.py FOLDER, where FOLDER holds corpus/ and tools/score.py.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path


def score(shared):
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, "-m", "papershelf", "build", shared / "corpus/papers.parquet"]
        subprocess.run(build, cwd=folder, check=True)
        scorer = [sys.executable, shared / "tools/score.py", "site", shared / "corpus/truth.jsonl.gz", "--json"]
        return json.loads(subprocess.check_output(scorer, cwd=folder))


def main():
    floors = tomllib.loads(Path(__file__).with_name("floors.toml").read_text(encoding="utf-8"))
    scores = score(Path(sys.argv[1]).resolve())
    worse = [f"{name} is below {floor}" for name, floor in floors["at_least"].items() if scores[name] < floor]
    worse += [f"{name} is above {limit}" for name, limit in floors["at_most"].items() if scores[name] > limit]
    for name, value in scores.items():
        print(f"{name:28}{value:9.4f}")
    sys.exit("\n".join(worse) or 0)


if __name__ == "__main__":
    main()

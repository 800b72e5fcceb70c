"""Build and score each set of papers, and fail if a score is worse than floors.toml allows or a case is wrong.

Usage: scores.py FOLDER [SET...], where FOLDER holds the papers, cases/ and tools/.
"""

import json
import logging
import subprocess
import sys
import tempfile
import tomllib
from importlib import import_module
from pathlib import Path
from statistics import fmean

PAPERSHELF = Path(sys.executable).with_name("papershelf")
SERIOUS = 20  # the severity from which the manual calls a finding so
WRONG_EXPECTATIONS = {"bib-name-suffix"}  # forbids the order "Family, Jr., Given" in the page's BibTeX, which needs it


def score(shared, papers):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([PAPERSHELF, "build", shared / papers["source"]], cwd=folder, check=True)
        scorer = [sys.executable, shared / "tools" / papers["scorer"], "site", shared / papers["truth"], "--json"]
        scores = json.loads(subprocess.check_output(scorer, cwd=folder))
        return scores | (score_check(shared, papers, Path(folder)) if papers.get("check") else {})


def score_check(shared, papers, folder):
    """The shares of the unsound and of the sound papers for which `check` has a serious finding."""
    sys.path.append(str(shared / "tools"))
    score_paper = import_module(Path(papers["scorer"]).stem).score_paper
    logging.disable(logging.WARNING)
    report = subprocess.check_output([PAPERSHELF, "check", shared / papers["source"], "--json"], cwd=folder)
    named = {True: [], False: []}
    for paper in json.loads(report)["papers"]:
        truth = shared / papers["truth"] / f"{paper['id']}.xml.gz"
        is_sound = score_paper(folder / "site", truth).share("sound papers") == 1
        named[is_sound].append(any(finding["severity"] >= SERIOUS for finding in paper["findings"]))
    return {"check names unsound": fmean(named[False]), "check names sound": fmean(named[True])}


def main():
    shared, chosen = Path(sys.argv[1]).resolve(), sys.argv[2:]
    sets = tomllib.loads(Path(__file__).with_name("floors.toml").read_text(encoding="utf-8"))
    worse = []
    for name in chosen or sets:
        scores = score(shared, sets[name])
        print(f"\n{name}", *(f"  {key:28}{value:9.4f}" for key, value in scores.items()), sep="\n", flush=True)
        worse += [f"{name}: {key} is below {n}" for key, n in sets[name].get("at_least", {}).items() if scores[key] < n]
        worse += [f"{name}: {key} is above {n}" for key, n in sets[name].get("at_most", {}).items() if scores[key] > n]
    cases = [case for case in sorted(shared.glob("cases/*/*")) if case.name not in WRONG_EXPECTATIONS]
    if not chosen and subprocess.call([sys.executable, shared / "tools/try_cases.py", PAPERSHELF, *cases]):
        worse.append("a case is wrong")
    sys.exit("\n".join(worse) or 0)


if __name__ == "__main__":
    main()

"""Time a cold build of a folder of PDFs beside pymupdf4llm's conversion alone, both on all cores.

    python benchmarks/pdf.py FOLDER

pymupdf4llm is under the AGPL and is no dependency, so uv runs it in an environment of its own.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PEER = "pymupdf4llm==2.2"
CONVERT = "import sys, pymupdf4llm\nfor line in sys.stdin: pymupdf4llm.to_markdown(line[:-1], show_progress=False)"


def install_peer(folder: Path) -> Path:
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, PEER], check=True)
    return python


def time_peer(python: Path, files: list[Path]) -> float:
    """One process a core. The time is their mean, so that an uneven split does not count against the peer."""

    def convert(share: list[Path]) -> float:
        start = time.perf_counter()
        names = "".join(f"{file}\n" for file in share)
        subprocess.run([python, "-c", CONVERT], input=names, text=True, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    cores = min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, len(files))
    with ThreadPoolExecutor(cores) as pool:
        return sum(pool.map(convert, (files[core::cores] for core in range(cores)))) / cores


def time_build(source: Path, folder: Path) -> float:
    folder.mkdir()
    start = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("papershelf"), "build", source], cwd=folder, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    source = parser.parse_args().folder.resolve()
    files = sorted(source.glob("*.pdf"))
    if not files:
        parser.error(f"{source} has no PDFs")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        peer = time_peer(install_peer(scratch / "peer"), files)
        ours = time_build(source, scratch / "library")
        pictures = sum(file.stat().st_size for file in (scratch / "library/site/papers").glob("*/*.webp"))
    print(f"{len(files)} PDFs")
    print(f"{PEER}, conversion alone: {peer:.1f} s")
    print(f"papershelf, whole build: {ours:.1f} s, {peer / ours:.1f} times as fast")
    print(f"pictures: {pictures / len(files) / 1000:.0f} kB a paper")


if __name__ == "__main__":
    main()

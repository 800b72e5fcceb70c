import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from uv import find_uv_bin

from building.shelves import TITLES


def test_installed_from_a_wheel_it_builds_a_site(shelf, tmp_path):
    checkout, environment = Path(__file__).parents[2], tmp_path / "environment"
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": environment}))
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=checkout, check=True
    )
    venv.create(environment, symlinks=os.name != "nt")
    install = [find_uv_bin(), "pip", "install", "--offline", "--no-deps", "--no-cache", "--python", environment]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed. The checkout is not, because a borrowed folder's own .pth files are not read.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = "import papershelf, papershelf_templates as t; print(papershelf.__file__); print(t.__file__)"
    modules = subprocess.check_output([programs / "python", "-c", where], cwd=tmp_path, text=True).splitlines()
    assert [Path(module).parents[1] for module in modules] == [packages, packages]

    subprocess.run([programs / "papershelf", "build"], cwd=shelf.folder, check=True)
    assert shelf.published() == set(TITLES)
    assert (shelf.site / "pagefind/0/pagefind.js").exists()
    assert (shelf.site / "assets/papershelf/paper.css").exists()

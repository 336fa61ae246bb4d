"""Follows docs/install.md in a copy of the checkout, and uses the result once that copy is gone."""

import os
import shutil
import sys
import tarfile
from pathlib import Path

import pytest
from pages import ROOT, blocks_of, joined, run, save_files, shell

BLOCKS = blocks_of(ROOT / "docs" / "install.md")
SCENE = "share/pintle/samples/scenes/lamps.json"


def environment(home: Path) -> dict[str, str]:
    return {
        "HOME": str(home),
        "PATH": f"{Path(sys.executable).parent}:{os.defpath}",
        "PINTLE_URL": (home / "pintle.git").as_uri(),
        "CFLAGS": "-O0",
        "MAKEFLAGS": f"-s -j{os.cpu_count()}",
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this as the value of build_isolation.
    }


@pytest.fixture(scope="module")
def home(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Holds `pintle`, moved since it was installed; `staged`, from DESTDIR; `dist`; and the repository."""
    first, home = tmp_path_factory.mktemp("first home"), tmp_path_factory.mktemp("home")
    checkout = tmp_path_factory.mktemp("checkout")
    shell(ROOT, f"git ls-files -z | xargs -0 cp --parents -t '{checkout}'")
    commit = "git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm test"
    extras = f"make install DESTDIR='{home}/staged'; git clone -q --bare . '{home}/pintle.git'"
    shell(checkout, f"{commit}\n{joined(BLOCKS, 'sh', 'checkout')}{extras}", environment(first))
    shutil.move(first / "pintle", home)
    shutil.move(checkout / "build" / "dist", home)
    shutil.rmtree(checkout)
    return home


def test_every_host_of_the_page_runs(home: Path, tmp_path: Path) -> None:
    save_files(BLOCKS, tmp_path)
    lines = shell(tmp_path, joined(BLOCKS, "sh"), environment(home)).splitlines()
    assert lines.count("lamp/hook broke at tick 106") == 3, "pkg-config, CMake and the sources"
    assert lines.count("3") == 2, "Lua and Python"


def test_the_wheel_the_archive_and_destdir_agree(home: Path, tmp_path: Path) -> None:
    (wheel,), (archive,) = home.glob("dist/*-py3-none-linux_*.whl"), home.glob("dist/*.tar.gz")
    with tarfile.open(archive) as opened:
        opened.extractall(tmp_path)
    prefixes = tmp_path / archive.name.removesuffix(".tar.gz"), home / "staged" / "usr" / "local"
    venv = "python3 -m venv --system-site-packages --without-pip venv"
    shell(tmp_path, f"{venv} && venv/bin/python -m pip install '{wheel}'", environment(home))
    program = f"import pintle; s = pintle.Scene('{SCENE}'); s.step(); print('%016x' % s.world.state_hash)"
    for prefix in prefixes:
        state_hash = run(prefix, tmp_path / "venv" / "bin" / "python", "-c", program, env=environment(home)).strip()
        assert state_hash in run(prefix, "bin/pintle", "run", SCENE, "--steps", 1, "--json")


@pytest.mark.parametrize("compiler", ["cc -xc -std=c99", "c++ -xc++ -std=c++11"])
def test_each_header_compiles_alone(home: Path, compiler: str) -> None:
    flags = "-pedantic-errors -Wall -Wextra -Werror -fsyntax-only -I. pintle/*.h"
    shell(home / "pintle" / "include", f"{compiler} {flags}")

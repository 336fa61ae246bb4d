"""The fenced blocks of a Markdown page. A block's first word says how test_examples.py runs it:

sh           One shell runs the page's blocks in order, in a folder that looks like a built checkout.
lua, python  The page's blocks together are one program.
c            With a `main`, a program that is given the plugin's path. Otherwise statements for fragment.c.in, which
             declares the names that examples share. No call may fail.
json         A file that `pintle check` accepts. Under `json shape`, each line is one shape of an actor.
gdscript     Statements that `make test-godot` runs, with the names of tests/godot/project/manual.gd.
text         Not an example; nor is a block with no word.

A second word with a dot, as in `json door.json`, saves the block under that name for the others to use.
"""

import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Block(NamedTuple):
    language: str
    label: str
    text: str


def blocks_of(page: Path) -> list[Block]:
    found = re.findall(r"^ *```(\S*) *(.*)\n((?:.*\n)*?) *```$", page.read_text(), re.MULTILINE)
    return [Block(language, label, dedent(text)) for language, label, text in found if language not in ("", "text")]


def save_files(blocks: list[Block], folder: Path) -> None:
    for block in blocks:
        if "." in block.label:
            (folder / block.label).write_text(block.text)


def joined(blocks: list[Block], language: str, label: str = "") -> str:
    return "".join(block.text for block in blocks if (block.language, block.label) == (language, label))


def run(folder: Path, *command: object, env: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(list(map(str, command)), cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def shell(folder: Path, script: str, env: Mapping[str, str] | None = None) -> str:
    return run(folder, "bash", "-euo", "pipefail", "-c", script, env=env)

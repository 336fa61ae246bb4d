"""Runs the examples of each page, as pages.py describes."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from pages import ROOT, Block, blocks_of, joined, run, save_files, shell

BUILD = Path(os.environ["PINTLE_BUILD"])
PINTLE = BUILD / "bin" / "pintle"
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs" / "install.md"})]
# Make is what runs this test, so its goals are only looked up; CI runs them.
PRELUDE = f"""
make() {{
  local rules=$(cat "{ROOT}/setup.mk"; env -u MAKEFLAGS make -C "{ROOT}" --dry-run --print-data-base clean) goal
  for goal; do
    [[ $goal == *=* || $goal == -* ]] || grep -qE "^([a-z-]+ )*$goal( [a-z-]+)*:" <<<"$rules" ||
      {{ echo "make has no goal $goal"; return 1; }}
  done
}}
PATH="{PINTLE.parent}:$PATH"
"""
HOST_FLAGS = "-Iabi/include -Iadapters/scene/include -Lbuild/lib -lpintle-scene -lpintle-loader -lcjson -ldl -lm"


def lay_out_checkout(folder: Path) -> None:
    for name in ("abi", "adapters", "schemas", "tests"):
        (folder / name).symlink_to(ROOT / name)
    shutil.copytree(ROOT / "samples", folder / "samples")
    (folder / "build").mkdir()
    for built in BUILD.iterdir():
        (folder / "build" / built.name).symlink_to(built)


def run_c(folder: Path, block: Block) -> None:
    frame = "@EXAMPLE@" if "int main(" in block.text else (ROOT / "tests" / "docs" / "fragment.c.in").read_text()
    (folder / "example.c").write_text(frame.replace("@EXAMPLE@", block.text))
    run(folder, "cc", "example.c", "-Werror", *HOST_FLAGS.split(), "-o", "example")
    run(folder, "./example", "build/lib/libpintle.so")


def run_json(folder: Path, block: Block) -> None:
    texts = [block.text]
    if block.label == "shape":
        texts = ['{"objects": [{"actor": {"type": "static", "shapes": [' + s + "]}}]}" for s in block.text.splitlines()]
    for text in texts:
        path = folder / (block.label if "." in block.label else "example.json")
        path.write_text(text)
        run(folder, PINTLE, "check", path)
        if '"objects"' in text:
            run(folder, PINTLE, "run", path, "--steps", 10)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name)
def test_the_examples_run(page: Path, tmp_path: Path) -> None:
    blocks = blocks_of(page)
    for block in blocks:
        known = block.language in ("sh", "lua", "python", "c", "json", "gdscript") and not block.label
        assert known or "." in block.label or block[:2] == ("json", "shape"), f"no test runs this: {block}"
    lay_out_checkout(tmp_path)
    save_files(blocks, tmp_path)
    shell(tmp_path, PRELUDE + joined(blocks, "sh"))
    run(tmp_path, "lua5.4", "-e", joined(blocks, "lua"))
    run(tmp_path, sys.executable, "-B", "-c", joined(blocks, "python"))
    for block in blocks:
        if block[:2] == ("c", ""):
            run_c(tmp_path, block)
        elif block.language == "json":
            run_json(tmp_path, block)

"""Runs the test project in Godot, on Pintle and on the built-in Jolt: drive.py test|bench [WORD]."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import indent

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["PINTLE_BUILD"])
GODOT = Path(shutil.which(os.environ["GODOT"]) or sys.exit("There is no Godot. Give GODOT=path")).resolve()
ENGINES = ("Pintle", "Jolt Physics")


def install(source: Path, engine: str) -> Path:
    """A copy of a project, with the add-on in it."""
    project = BUILD / "godot-tests" / f"{source.name} on {engine}"
    shutil.rmtree(project, ignore_errors=True)
    shutil.copytree(source, project, ignore=shutil.ignore_patterns(".godot", "addons"))
    shutil.copytree(BUILD / "godot/addons", project / "addons")
    (project / ".godot").mkdir()
    (project / ".godot/extension_list.cfg").write_text("res://addons/pintle/pintle.gdextension\n")
    (project / "override.cfg").write_text(f'[physics]\n3d/physics_engine="{engine}"\n')
    return project


def start(project: Path, *arguments: str) -> "subprocess.Popen[str]":
    command = ["timeout", "180", str(GODOT), "--headless", "--path", str(project), *arguments]
    home = {name: str(BUILD / "godot-tests/home") for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")}
    return subprocess.Popen(
        command, cwd="/", env=os.environ | home, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def finish(process: "subprocess.Popen[str]", needs: str) -> str:
    """Godot ends with 0 after a script's error or a leak, so its output is checked too."""
    output = process.communicate()[0]
    complaints = len(re.findall("^.*(?:ERROR|leaked|Orphan)", output, re.MULTILINE))
    if process.returncode or needs not in output or complaints != output.count("\nexpecting "):
        sys.exit(f"{output}\n{process.args!r} failed with status {process.returncode}")
    return output


def run(project: Path, *arguments: str, needs: str = "") -> str:
    return finish(start(project, "--fixed-fps", "60", *arguments), needs)


def test_network() -> None:
    project = install(ROOT / "tests/godot/project", "Pintle")
    server = start(project, "--script", "network.gd")
    try:
        port = next(line.split()[1] for line in server.stdout or [] if line.startswith("port "))
        finish(start(project, "--script", "network.gd", "--", port), "replicated")
        finish(server, "replicated")
    finally:
        server.terminate()
    print("Two processes replicate over loopback")


def add_manual(project: Path) -> None:
    """Makes a test of each example in the manual."""
    examples = re.findall("```gdscript\n(.*?)```", (ROOT / "docs/godot.md").read_text(), re.DOTALL)
    body = "".join(
        f"func test_{i}() -> void:\n{indent(example, chr(9))}\tawait ticks(2)\n" for i, example in enumerate(examples)
    )
    (project / "pintle/manual.gd").write_text(f'extends "../manual.gd"\n{body}')


def test(word: str) -> None:
    for engine in ENGINES:
        project = install(ROOT / "tests/godot/project", engine)
        add_manual(project)
        output = run(project, "--script", "run.gd", "--", word, needs="tests passed")
        print(f"{engine}: {output.strip().splitlines()[-1]}")
    if word in "sample":
        test_sample()
    if word in "network":
        test_network()


def test_sample() -> None:
    project = install(ROOT / "samples/godot", "Pintle")
    run(project, "--import")
    for scene in sorted((project / "scenes").glob("*.tscn")):
        run(project, f"scenes/{scene.name}", "--quit-after", "240")
    print("The sample imports, and its scenes run")


def bench(word: str) -> None:
    projects = [install(ROOT / "tests/godot/project", engine) for engine in ENGINES]
    print(f"{'':28}{ENGINES[0]:>14}{ENGINES[1]:>14}")
    for scene in ("chain", "ragdolls", "rays", "characters"):
        if word in scene:
            outputs = [run(project, "--script", "bench.gd", "--", scene, needs="figures") for project in projects]
            ours, theirs = (json.loads(output.rpartition("figures")[2].splitlines()[0]) for output in outputs)
            for name in ours:
                print(f"{scene + ' ' + name:28}{ours[name]:14.3f}{theirs[name]:14.3f}")


if __name__ == "__main__":
    print(subprocess.check_output([GODOT, "--headless", "--version"], text=True).strip())
    {"test": test, "bench": bench}[sys.argv[1]]("".join(sys.argv[2:]))

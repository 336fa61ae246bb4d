"""Drives the sandbox as a user would, and checks the frames that it writes."""

import ctypes
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from numpy.typing import NDArray

BUILD = Path(os.environ["PINTLE_BUILD"])
SANDBOX = BUILD / "bin" / "pintle-sandbox"
WIDTH, HEIGHT, RADIUS = 320, 400, 0.25
SIDE_VIEW = [f"--width={WIDTH}", f"--height={HEIGHT}", "--yaw=0", "--pitch=0"]


def write_scene(path: Path, gravity: float) -> None:
    ball = {"actor": {"linear_damping": 0, "shapes": [{"type": "sphere", "radius": RADIUS}]}}
    path.write_text(json.dumps({"world": {"gravity": [0, -gravity, 0]}, "objects": [ball]}))


def read_png(path: Path) -> NDArray[np.uint8]:
    load = ctypes.CDLL("libstb.so").stbi_load
    load.restype = ctypes.POINTER(ctypes.c_uint8)
    width, height = ctypes.c_int(), ctypes.c_int()
    pixels = load(bytes(path), ctypes.byref(width), ctypes.byref(height), None, 3)
    assert (width.value, height.value) == (WIDTH, HEIGHT)
    return np.frombuffer(ctypes.string_at(pixels, HEIGHT * WIDTH * 3), np.uint8).reshape(HEIGHT, WIDTH, 3)


def find_ball(path: Path) -> tuple[float, float, float]:
    """Its centre and radius in pixels. Between the two panels only the ball is more red than blue."""
    top = 60
    scene = read_png(path)[top:-top]
    rows, columns = np.nonzero(scene[..., 0] > scene[..., 2])
    return float(columns.mean()), float(rows.mean()) + top, float(np.sqrt(len(rows) / np.pi))


def test_frames_show_a_ball_in_free_fall(tmp_path: Path) -> None:
    write_scene(tmp_path / "ball.json", gravity=10)
    arguments = ["ball.json", "--frames=out", "--steps=18", "--every=9", *SIDE_VIEW]
    subprocess.run([str(SANDBOX), *arguments], cwd=tmp_path, check=True)
    frames = [find_ball(path) for path in sorted((tmp_path / "out").iterdir())]
    assert len(frames) == 3
    _, start, radius = frames[0]
    for number, (x, y, _) in enumerate(frames):
        assert x == pytest.approx(WIDTH / 2, abs=1)
        assert (y - start) * RADIUS / radius == pytest.approx(10 * (number * 9 / 60) ** 2 / 2, abs=0.03)


def test_dragging_rewinding_reloading_and_swapping(tmp_path: Path) -> None:
    scene, plugin = tmp_path / "ball.json", tmp_path / "plugin.so"
    write_scene(scene, gravity=0)
    shutil.copy(BUILD / "lib" / "libpintle.so", plugin)
    command = ["timeout", "60", str(SANDBOX), scene.name, "--paused", "--plugin=plugin.so", *SIDE_VIEW]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as sandbox:

        def notice(start: str) -> str:
            assert sandbox.stderr
            return next(line for line in sandbox.stderr if line.startswith(start))

        def act(actions: str) -> None:
            subprocess.run(["xdotool", *actions.split()], check=True)

        def picture() -> tuple[float, float, float]:
            act("key p")
            return find_ball(tmp_path / notice("Wrote ").split()[1])

        def point_at(x: int, y: int) -> None:
            act(f"search --name {scene.name} mousemove --window %1 {x} {y}")

        search = ["xdotool", "search", "--onlyvisible", "--name", scene.name]
        while sandbox.poll() is None and subprocess.run(search, check=False).returncode:
            time.sleep(0.1)
        scene.touch()
        notice("Reloaded")  # By now the window has its final form, and takes input.
        point_at(WIDTH // 2, HEIGHT // 2)
        start = picture()
        act("mousedown 1 mousemove_relative 80 0 key --delay 0" + " Right" * 90)
        act("mouseup 1")
        dragged = picture()
        assert dragged[0] - start[0] == pytest.approx(80, abs=12)

        shutil.copy(BUILD / "lib" / "libpintle.so", plugin)
        notice("Swapped")
        scene.write_text("{")
        notice(scene.name)
        assert picture() == dragged

        point_at(2, HEIGHT - 5)
        act("click 1")
        assert picture() == start
        act("key Escape")
    assert sandbox.returncode == 0

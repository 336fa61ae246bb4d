"""Loading ten times the objects must take at most twelve times as long: load.py PINTLE"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import scenes

SIZES = (10_000, 100_000)
MOST_RATIO = 12


def flat(objects: int) -> dict:
    b = scenes.Builder(0)
    for i in range(objects // 25):
        scenes.add_ragdoll(b, (3.0 * (i % 64), 1, 3.0 * (i // 64)), scenes.IDENTITY)
    return b.scene()


def instances(objects: int) -> dict:
    lamp = Path(__file__).resolve().parents[2] / "samples" / "scenes" / "lamp.prefab.json"
    heavier = {"bulb": {"actor": {"mass": 6}}}
    return {
        "prefabs": {"lamp": str(lamp)},
        "objects": [
            {"name": f"lamp{i}", "prefab": "lamp", "position": [2 * (i % 200), 3, 2 * (i // 200)], "overrides": heavier}
            for i in range(objects // 3)
        ],
    }


def seconds_to_load(pintle: str, path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([pintle, "run", str(path), "--steps", "0"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.json") for size in SIZES]
        for make in (flat, instances):
            for path, size in zip(paths, SIZES):
                path.write_text(json.dumps(make(size)))
            runs = [[seconds_to_load(sys.argv[1], path) for path in paths] for _ in range(7)]
            small, large = (min(run[i] for run in runs) for i in (0, 1))
            print(f"load {make.__name__:9} {SIZES[0]}: {small:.3f} s, {SIZES[1]}: {large:.3f} s, {large / small:.1f}x")
            missed |= large / small > MOST_RATIO
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

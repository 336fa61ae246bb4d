"""Stepping 5,000 bodies and reading their poses may cost a script 1.1 times what it costs C: scripts.py POSES PLUGIN"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import scenes

BODIES, STEPS, ROUNDS, MOST_RATIO = 5000, 200, 5, 1.1
FOLDER = Path(__file__).with_suffix("")


def main() -> int:
    builder = scenes.Builder(0)
    scenes.mixed_pile(builder, BODIES)
    hosts = {
        "C": sys.argv[1:],
        "Lua": ["lua5.4", f"{FOLDER}/poses.lua"],
        "Python": [sys.executable, f"{FOLDER}/poses.py"],
    }
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(builder.scene(), file)
        file.flush()
        rounds = [
            [subprocess.check_output([*host, file.name, str(STEPS)]).split() for host in hosts.values()]
            for _ in range(ROUNDS)
        ]
    # Each prints the processor time of every frame, and then the last body's height.
    assert len({run[-1] for runs in rounds for run in runs}) == 1, "the hosts disagree"
    totals = [sum(min(map(float, frame)) for frame in zip(*(run[:-1] for run in runs))) for runs in zip(*rounds)]
    for name, total in zip(hosts, totals):
        print(f"scripts {name:6} {1000 * total / STEPS:.3f} ms a frame, {total / totals[0]:.3f}x")
    return int(max(totals) > MOST_RATIO * totals[0])


if __name__ == "__main__":
    sys.exit(main())

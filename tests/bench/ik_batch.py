#!/usr/bin/python3
"""Times the IK jobs as single calls and as crowds on one thread. Exits 1 unless a crowd is 3x faster, at equal bits.

ik_batch.py build/bin/pintle
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from pathlib import Path

REFEREE = Path(__file__).with_name("ik-referee")
CROWD = 250
TARGET = 3


def solve(pintle: str, job: Path, batch: int) -> tuple[float, bytes]:
    trace = job.with_suffix(".trace")
    command = [pintle, "ik", str(job), "--json", "--threads", "1", "--batch", str(batch), "--trace", str(trace)]
    times = [json.loads(subprocess.check_output(command))["solve_us"] for _ in range(5)]
    return min(times), trace.read_bytes()


def main() -> int:
    met = True
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job.json")
        for name in ("reach", "adjust", "limited"):
            job.write_bytes(subprocess.check_output([REFEREE, "job", name]))
            single_us, single = solve(sys.argv[1], job, 1)
            batch_us, batch = solve(sys.argv[1], job, CROWD)
            speedup, same = single_us / batch_us, single == batch
            print(f"{name:8} single_us={single_us:.3g} batch_us={batch_us:.3g} speedup={speedup:.3g} same_bits={same}")
            met &= same and speedup >= TARGET
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

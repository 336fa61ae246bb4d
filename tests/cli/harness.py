"""Runs the built command line in a scratch folder."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PINTLE_BUILD", ROOT / "build"))
SAMPLES = ROOT / "samples" / "scenes"


class CliTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, content: object) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(content))
        return path

    def pintle(self, *arguments: object, status: int | None = 0) -> subprocess.CompletedProcess[str]:
        command = [str(part) for part in (BUILD / "bin" / "pintle", *arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def result(self, *arguments: object) -> dict:
        return json.loads(self.pintle(*arguments, "--json").stdout.splitlines()[-1])

    def trace(self, *arguments: object) -> bytes:
        self.pintle(*arguments, "--trace", "trace")
        return (self.folder / "trace").read_bytes()


def rows(trace: bytes) -> list[tuple[float, ...]]:
    return list(struct.iter_unpack("<13f", trace))

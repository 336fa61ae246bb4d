"""How setuptools builds the package: by `make python`, into a wheel for this platform and any Python."""

import os
import subprocess
import sys
from pathlib import Path

from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

VERSION = Path("Makefile").read_text().partition("VERSION := ")[2].split()[0]


class Make(build_py):
    def run(self) -> None:
        build = os.environ.get("BUILD", "build")
        subprocess.run(
            ["make", f"-j{os.cpu_count()}", f"BUILD={build}", f"PYTHON={sys.executable}", "python"], check=True
        )
        self.copy_tree(f"{build}/python", self.build_lib)


class PlatformWheel(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", self.plat_name.replace("-", "_").replace(".", "_")

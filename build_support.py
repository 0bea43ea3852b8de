"""Compiles the engine, and what lies on its hot path, with mypyc. Where that fails, as it does
with no C compiler, the package is installed as plain Python. ZZTICK_COMPILE=0 skips the attempt,
and ZZTICK_COMPILE=1 makes a failure fatal.
"""

import os
import sys
from pathlib import Path
from typing import Any

from setuptools.command.build_ext import build_ext

_FOLDERS = ("hw", "dos/bios", "dos/kernel", "engine")
# These only declare data, or run once.
_LEFT_OUT = ("fields.py", "shapes.py", "options.py", "frame.py", "loader.py", "memory_blocks.py")
_OTHERS = ("zztick/inspect/digest.py",)
# -O3 and freer inlining gain less than the noise between runs.
_GCC_FLAGS = ["-g0", "-DNDEBUG", "-fvisibility=hidden", "-fno-plt", "-O2", "-w"]


def _hot_modules() -> list[str]:
    found = [path for folder in _FOLDERS for path in sorted(Path(folder).rglob("*.py"))]
    skipped = ("__init__.py", *_LEFT_OUT)
    return [*(str(path) for path in found if path.name not in skipped), *_OTHERS]


class CompileHotPath(build_ext):
    def finalize_options(self) -> None:
        self.distribution.ext_modules = self._translate()
        super().finalize_options()

    def run(self) -> None:
        if self.editable_mode:
            # A compiled module in the checkout would hide every later edit.
            self.extensions = []
        try:
            super().run()
        except Exception as error:
            if os.environ.get("ZZTICK_COMPILE") == "1":
                raise
            print(f"zztick: installing uncompiled, which is slower: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []

    def _translate(self) -> list[Any]:
        if os.environ.get("ZZTICK_COMPILE") == "0":
            return []
        from mypyc.build import mypycify

        arguments = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
        extensions = mypycify([*arguments, *_hot_modules()], group_name="zztick")
        for extension in extensions:
            if os.name == "posix":
                extension.extra_compile_args = [*extension.extra_compile_args, *_GCC_FLAGS]
        return extensions

"""What pyproject.toml cannot say: where the fact file goes, and how the search is compiled."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

# A module is compiled if a .pxd file gives its C types. word.pxd replaces word.py instead.
MODULES = sorted(p.with_suffix("") for p in Path("pips_logic").rglob("*.pxd") if p.stem != "word")

FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0"]

# Cython overlooks a .pxd that only another .pxd imports, and a module built before it would crash.
types_changed = max(path.stat().st_mtime for path in Path("pips_logic").rglob("*.pxd"))
built = [path for module in MODULES if (path := Path("build", f"{module}.c")).exists()]

extensions = cythonize(
    [
        Extension(".".join(path.parts), [f"{path.as_posix()}.py"], extra_compile_args=FLAGS)
        for path in MODULES
    ],
    build_dir="build",
    force=any(path.stat().st_mtime < types_changed for path in built),
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "auto_pickle": False,
        "boundscheck": False,
        "cdivision": True,
        "infer_types": True,
        "wraparound": False,
    },
)
for extension in extensions:
    extension.optional = True  # With no C compiler, the same modules run as plain Python.

setup(
    packages=[*find_packages(include=["pips_logic*"]), "pips_logic.knowledge_base"],
    package_dir={"pips_logic.knowledge_base": "knowledge_base"},
    package_data={"": ["py.typed", "*.jsonl", "*.npz", "*.pxd", "static/**/*"]},
    ext_modules=extensions,
)

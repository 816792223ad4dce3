"""What pyproject.toml cannot say: where the fact file goes, and how the search is compiled."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

# A module is compiled if a .pxd file gives its C types. word.pxd replaces word.py instead.
MODULES = sorted(p.with_suffix("") for p in Path("pips_logic").rglob("*.pxd") if p.stem != "word")

FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0"]

extensions = cythonize(
    [
        Extension(".".join(path.parts), [f"{path.as_posix()}.py"], extra_compile_args=FLAGS)
        for path in MODULES
    ],
    build_dir="build",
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

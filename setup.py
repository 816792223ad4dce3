"""What pyproject.toml cannot say: where the fact file goes in the wheel."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["pips_logic*"]), "pips_logic.knowledge_base"],
    package_dir={"pips_logic.knowledge_base": "knowledge_base"},
    package_data={"": ["py.typed", "*.jsonl", "*.pxd", "static/**/*", "examples/*"]},
)

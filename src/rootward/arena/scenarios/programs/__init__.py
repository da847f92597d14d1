"""Programs that are copied onto nodes and run there. They import nothing of rootward."""

from pathlib import Path


def source_of(program: str) -> str:
    return Path(__file__).with_name(f"{program}.py").read_text(encoding="utf-8")

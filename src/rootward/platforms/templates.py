"""The TextFSM templates of ntc-templates, and additions to them."""

import re
from collections.abc import Iterable, Mapping
from importlib.resources import files


def ntc_template_names() -> list[str]:
    names = (file.name for file in (files("ntc_templates") / "templates").iterdir())
    return sorted(name.removesuffix(".textfsm") for name in names if name.endswith(".textfsm"))


def ntc_template(name: str) -> str:
    template = (files("ntc_templates") / "templates" / f"{name}.textfsm").read_text(encoding="utf-8")
    # One line from a newer release must not cost the whole output. The caller counts what is missed.
    return re.sub(r" -> Error\b.*", "", template)


def extended(template: str, values: Mapping[str, str], rules: Iterable[str]) -> str:
    """With those of the values that it lacks, and with the rules ahead of its own."""
    missing = (name for name in values if not re.search(rf"(?m)^Value (?:\S+ )?{name} ", template))
    lines = "".join(f"Value {name} ({values[name]})\n" for name in missing)
    template = re.sub(r"(?m)^(?=Value )", lambda _: lines, template, count=1)
    return template.replace("\nStart\n", "\nStart\n" + "".join(f"  {rule}\n" for rule in rules), 1)

"""Finds where a fault fits in a network, and draws a place and parameters from a seed."""

import random
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from math import prod
from typing import Any

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import ValidationError

from rootward.arena.faults.schema import MANUAL, Fault, Injection, Way
from rootward.arena.lab.network import Network, Place
from rootward.model.validation import explained
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import listed

MAX_COMBINATIONS = 20_000_000
MAX_REPEATS = 1000

_NAME = re.compile(r"\$(?:\{(?P<braced>\w+(?:\.\w+)?)\}|(?P<bare>[A-Za-z_]\w*(?:\.[a-z_]+)?))")
_RESOURCE = re.compile(r"node/[^/]+|interface/[^/]+/.+|link/.+:.+--.+:.+|k8s/[^/]+/.+")
_CONDITIONS = ImmutableSandboxedEnvironment(undefined=StrictUndefined)

Places = dict[str, Place]


@cache
def condition(text: str) -> Callable[..., Any]:
    return _CONDITIONS.compile_expression(text, undefined_to_none=False)


def fitting_places(way: Way, network: Network, chance: random.Random) -> Iterator[Places]:
    """All of them, in random order. The combinations are too many to list, so they are drawn by number."""
    tables = {name: network.places.get(kind, []) for name, kind in way.where.items()}
    total = prod(map(len, tables.values()))
    if total > MAX_COMBINATIONS:
        cause = f"{total:,} combinations of places are more than the limit of {MAX_COMBINATIONS:,}"
        raise InputError(cause, hint="name fewer places under where, or use a smaller network")
    moved: dict[int, int] = {}
    for left in range(total, 0, -1):  # Fisher and Yates's shuffle, storing only what has moved.
        drawn = chance.randrange(left)
        number, moved[drawn] = moved.get(drawn, drawn), moved.pop(left - 1, left - 1)
        places = {}
        for name, table in tables.items():
            number, row = divmod(number, len(table))
            places[name] = table[row]
        if _holds(way.when, places):
            yield places


def _holds(when: str | None, places: Places) -> bool:
    try:
        return when is None or bool(condition(when)(**places))
    except (TemplateError, TypeError, ValueError, ArithmeticError) as error:
        hint = "; ".join(f"{name} has {', '.join(place)}" for name, place in places.items())
        raise InputError(f'the condition "{when}" fails: {error}', hint=hint) from None


def fits(fault: Fault, network: Network) -> bool:
    return next(candidates(fault, network, 0), None) is not None


def candidates(fault: Fault, network: Network, seed: int) -> Iterator[Injection]:
    """Every way at every fitting place. The ways take turns, so that one with few places is as likely as any."""
    chance = random.Random(f"{fault.id} {seed}")
    draws = [(way, fitting_places(way, network, chance)) for way in chance.sample(fault.ways, len(fault.ways))]
    with blaming(fault):
        while draws:
            way, places = draws.pop(0)
            if found := next(places, None):
                yield _settled(fault, way, found, seed, chance)
                draws.append((way, places))


@contextmanager
def blaming(fault: Fault) -> Iterator[None]:
    """Some mistakes in a declaration show only once it has a place."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{fault.id}: {error.cause}", fault.file, fault.line, error.hint) from None


def _settled(fault: Fault, way: Way, places: Places, seed: int, chance: random.Random) -> Injection:
    values: dict[str, Any] = dict(places)
    for name, options in way.choose.items():
        values[name] = filled(chance.choice(options), values)
    steps = []
    for step in way.make:
        own = {key: value for key, value in step.items() if key != "repeat"}
        count = str(filled(step.get("repeat", 1), values))
        if not count.isdecimal() or not 0 < int(count) <= MAX_REPEATS:
            raise InputError(f"repeat is {count}", hint=f"give a number from 1 to {MAX_REPEATS}")
        steps += [filled(own, values | ({"n": n} if "repeat" in step else {})) for n in range(1, int(count) + 1)]
    parts = filled({"breaks": way.breaks, "truth": way.truth, "every": way.every}, values)
    if wrong := [resource for resource in parts["truth"] if not _RESOURCE.fullmatch(resource)]:
        hint = "write node/NAME, interface/NAME/PORT, link/A:PORT--B:PORT or k8s/KIND/NAMESPACE/NAME"
        raise InputError(f'the truth "{wrong[0]}" is not a resource', hint=hint)
    try:
        return Injection(
            fault=fault.id, way=way.name, seed=seed, steps=steps, needs=way.needs, patience=way.patience, **parts
        )
    except ValidationError as error:
        cause, hint = explained(error.errors()[0], (), MANUAL)
        raise InputError(cause, hint=hint) from None


def filled(template: Any, values: Mapping[str, Any]) -> Any:
    """Puts in `$place.fact` and `$choice`. Any other `$word` is left for the shell."""
    if isinstance(template, dict):
        return {key: filled(value, values) for key, value in template.items()}
    if isinstance(template, list | tuple):
        return [filled(value, values) for value in template]
    if not isinstance(template, str):
        return template
    if (whole := _NAME.fullmatch(template)) and _value_of(whole, values) is None:
        return None
    return _NAME.sub(lambda found: str(_value_of(found, values)), template)


def _value_of(found: re.Match[str], values: Mapping[str, Any]) -> Any:
    name, dot, fact = (found["braced"] or found["bare"]).partition(".")
    if name not in values:
        if dot:
            raise InputError(f"{found[0]} names no place", hint=did_you_mean(name, values) or "add it under where")
        return found[0]
    value = values[name]
    if not isinstance(value, dict):
        return f"{value}{dot}{fact}"
    if fact not in value:
        hint = did_you_mean(fact, value) or f"{name} has {listed(value, 30)}"
        raise InputError(f"{found[0]} names no fact", hint=hint)
    return value[fact]

"""The lines to type that turn one configuration into another."""

from collections.abc import Hashable, Iterable

from rootward.network.config.device import DeviceConfig
from rootward.platforms.configs import editing, engine
from rootward.platforms.configs.entries import Entry
from rootward.platforms.diffs.meaning import key_of

Step = tuple[str, ...]
"""One line under its headings."""


def rollback(now: DeviceConfig, wanted: DeviceConfig) -> list[Step]:
    """A setting that is typed takes the place of its old value, so that one is not removed first."""
    goal = _entries(wanted)
    own = _entries(now)
    settings = [each for key, each in goal.items() if key not in own and _replaces(each, own.values())]
    steps = _typed(wanted, settings)
    own = _entries(now := _after(now, steps))
    extra = [each for key, each in own.items() if key not in goal]
    tops = [each for each in extra if all(key_of(heading) in goal for heading in each.headings)]
    # What refers to a list goes before the list does.
    removals = [_removal(now, each) for each in reversed(tops)]
    own = _entries(now := _after(now, removals))
    additions = _typed(wanted, [each for key, each in goal.items() if key not in own])
    return [step for each in (steps, removals, additions) for step in dict.fromkeys(each) if step]


def retyped_whole(now: DeviceConfig, wanted: DeviceConfig) -> list[Step]:
    """For lists whose lines have an order and no numbers: each is removed and entered again."""
    own, goal = (_lists(each) for each in (now, wanted))
    lists = [key for key in own | goal if list(map(key_of, own.get(key, ()))) != list(map(key_of, goal.get(key, ())))]
    tops = (each for key in lists for each in own.get(key, ()) if each.parent not in own[key])
    steps = [_removal(now, each) for each in tops]
    steps += _typed(wanted, [each for key in lists for each in goal.get(key, ())])
    return [*steps, *rollback(_after(now, steps), wanted)]


def _removal(config: DeviceConfig, entry: Entry) -> Step:
    """A heading of Junos's may have no line of its own."""
    if config.platform == "junos" and entry.scope:
        return (" ".join(["delete", *(word for each in (*entry.headings, entry) for word in each.tokens)]),)
    return tuple(editing.undo(config, entry.source))


def _lists(config: DeviceConfig) -> dict[Hashable, list[Entry]]:
    """Each with its heading first. A numbered ACL's lines have none, and their first two words stand for one."""
    found: dict[Hashable, list[Entry]] = {}
    for entry in _entries(config).values():
        if top := next((each for each in (*entry.headings, entry) if each.mode.section in ("acls", "policies")), None):
            found.setdefault(key_of(top), []).append(entry)
        elif entry.tokens[:1] == ("access-list",):
            found.setdefault(entry.tokens[:2], []).append(entry)
    return found


def _replaces(entry: Entry, others: Iterable[Entry]) -> bool:
    if entry.parsed.statement.keys is None:
        return False
    place = entry.parsed.slot, entry.parent and key_of(entry.parent)
    return any(each.parsed.slot == place[0] and (each.parent and key_of(each.parent)) == place[1] for each in others)


def _entries(config: DeviceConfig) -> dict[Hashable, Entry]:
    entries = engine.read(config.platform or "", config.texts).entries
    return {key_of(each) if each.tokens else each.source.text: each for each in entries}


def _typed(config: DeviceConfig, entries: list[Entry]) -> list[Step]:
    """A heading is typed with the first line under it."""
    parents = {id(heading) for each in entries for heading in each.headings}
    return [tuple(editing.typed(config, each.source)) for each in entries if id(each) not in parents]


def _after(config: DeviceConfig, steps: list[Step]) -> DeviceConfig:
    return editing.edited(config, [line for step in steps for line in step]) if steps else config

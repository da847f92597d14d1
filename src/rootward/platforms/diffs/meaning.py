"""What the model made of each line of one configuration."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from rootward.network.changes import Meaning
from rootward.network.config.device import ConfigText
from rootward.platforms.configs import engine
from rootward.platforms.configs.entries import Entry
from rootward.platforms.configs.statements import IGNORED
from rootward.platforms.diffs.lines import bare, is_inert, scope_of
from rootward.platforms.diffs.stanzas import Line, junos_paths, stanzas

_DEFINITION = re.compile(
    r"(?:(?:ip(?:v[46])? |bgp |mac )?(?:access-list|prefix-list|community-list|as-path access-list)|route-map"
    r"|route-policy|prefix-set|community-set|as-path-set|object-group \w+|class-map|policy-map)"
    r"(?: standard| extended| expanded| match-a\w+)? (\S+)"
    r"|(?:policy-options (?:policy-statement|prefix-list|community|as-path)|firewall (?:family \S+ )?filter) (\S+)"
)
_TAKES_A_NUMBER = re.compile(r"access|acl|list|match|community|filter|policy|\bR[OW]\b")
_WORD = re.compile(r"[^\s;,()\[\]\"]+")


def key_of(entry: Entry) -> Hashable:
    return tuple(each.tokens for each in (*entry.headings, entry))


class Statements:
    """Of the texts of one device, at one time."""

    def __init__(self, platform: str, texts: Sequence[ConfigText]) -> None:
        self.config, self.entries, _ = engine.read(platform, texts)
        self.is_junos = platform == "junos"
        numbers: defaultdict[int, set[int]] = defaultdict(set)
        for source in self.config.lines:
            numbers[source.observation].add(source.line)
        self.tops = {text.observation: stanzas(text.lines, numbers[text.observation]) for text in texts}
        self._on_line: defaultdict[tuple[int, int], list[Entry]] = defaultdict(list)
        for entry in (each for each in self.entries if each.mode.name != IGNORED):
            self._on_line[entry.source.observation, entry.source.line].append(entry)
        self._unmodelled = {(each.source.observation, each.source.line) for each in self.config.unmodelled}

    @cached_property
    def keys(self) -> set[Hashable]:
        return set(map(key_of, self.entries))

    def _all(self) -> Iterator[tuple[int, Line]]:
        return ((observation, line) for observation, top in self.tops.items() for line in top.walk())

    def entries_of(self, observation: int, line: Line) -> list[Entry]:
        """Less the headings that a longer line of Junos's opens on its way."""
        found = self._on_line.get((observation, line.number), [])
        if self.is_junos and not line.children and all(each.scope for each in found):
            last = bare(line.text).rpartition(" ")[2]
            return [each for each in found[-1:] if last in each.tokens or last.removesuffix(".0") in each.tokens]
        return found

    def path_of(self, observation: int, line: Line) -> tuple[str, ...]:
        """The reader knows the headings of a line that was typed with no indentation."""
        found = self.entries_of(observation, line)
        if found and len(line.path) == 1 and not self.is_junos:
            return (*(each.source.text for each in found[0].headings if each.source.line != line.number), line.text)
        return line.path

    def _spellings(self, observation: int, line: Line) -> list[Hashable]:
        if self.is_junos:
            return [each + "!" * line.text.startswith("inactive: ") for each in junos_paths(line.path)]
        return [key_of(each) for each in self.entries_of(observation, line)] or [line.path]

    @cached_property
    def _spelled(self) -> set[Hashable]:
        found = {each for at, line in self._all() for each in self._spellings(at, line)}
        if self.is_junos:
            paths = [each.split() for each in map(str, found) if not each.endswith("!")]
            inactive = {" ".join(each[1:]) + "!" for each in paths if each[0] == "deactivate"}
            found |= {" ".join(each[:end]) for each in paths for end in range(1, len(each))} | inactive
        return found

    def has(self, other: "Statements", observation: int, line: Line) -> bool:
        """Whether it says what a line of the other says, however it spells that."""
        return self._spelled.issuperset(other._spellings(observation, line))

    def is_ordered(self, line: Line) -> bool:
        """Whether it is an entry of a list or a policy, whose place among the others matters."""
        is_the_whole_list = line.children and not (line.parent and self._defined(line.parent.path))
        return self._defined(line.path) is not None and not is_the_whole_list

    def _defined(self, path: Sequence[str]) -> str | None:
        """The name of the list or the policy that a line is part of."""
        found = _DEFINITION.match(" ".join(map(bare, path)))
        return (found[1] or found[2]) if found else None

    @cached_property
    def _mentions(self) -> dict[str, list[tuple[int, Line]]]:
        found = defaultdict(list)
        for observation, line in self._all():
            path = self.path_of(observation, line)
            own, may_be_numbered = self._defined(path), _TAKES_A_NUMBER.search(line.text)
            if not is_inert(path, self.is_junos) or line.text.startswith(("snmp-server", "ntp")):
                for word in _WORD.findall(line.text)[1:]:
                    if word != own and (may_be_numbered or not word.isdecimal()):
                        found[word].append((observation, line))
        return found

    def meaning(self, observation: int, line: Line, other: "Statements | None") -> Meaning:
        """`other` is the same device at the other time."""
        path = self.path_of(observation, line)
        if is_inert(path, self.is_junos) or (other and self._stays_shut(path, other)):
            return "inert"
        if name := self._defined(path):
            users = [(each, *user) for each in filter(None, (self, other)) for user in each._mentions.get(name, ())]
            if not users and self.config.is_whole:
                return "unused"
            if not all(each.is_modelled(at, user) for each, at, user in users):
                return "unknown"
        return "modelled" if self.is_modelled(observation, line) else "unknown"

    def _stays_shut(self, path: Sequence[str], other: "Statements") -> bool:
        """Whether it is under an interface that is shut down at both times, or else is not there."""
        port = scope_of(path[:1])[0] if path[0].startswith("int") else None
        ports = [each.config.interfaces.get(port or "") for each in (self, other)]
        return bool(ports[0] and other.config.is_whole) and all(each.shutdown for each in ports if each)

    def is_modelled(self, observation: int, line: Line) -> bool:
        is_only_a_heading = self.is_junos and bool(line.children)
        is_read = is_only_a_heading or bool(self.entries_of(observation, line))
        return is_read and (observation, line.number) not in self._unmodelled

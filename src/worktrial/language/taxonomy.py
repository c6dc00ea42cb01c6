"""Whose work a request is, and what kind. The rules count key words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from worktrial.language.interpreter import Question
from worktrial.language.tools import ClassOfTool, name_words

OTHER = "other"
GENERAL = "general"
_LETTERS_ALONE = re.sub(b"[^a-z]", b" ", bytes(range(256)))
"""A table for `bytes.translate`."""
_OPENING = 400
_SHORTEST_STEM = 4
_MOST_REMEMBERED = 50_000


@cache
def _table() -> dict[str, dict[str, str]]:
    """For each role, the words of each skill."""
    roles = yaml.safe_load((files("worktrial.language") / "taxonomy.yaml").read_text(encoding="utf-8"))
    return {role: {**entry["skills"], GENERAL: entry["words"]} for role, entry in roles.items()}


def skills_by_role() -> dict[str, list[str]]:
    return {role: list(skills) for role, skills in _table().items()} | {OTHER: [GENERAL]}


@cache
def _labels() -> dict[str, tuple[str, str]]:
    return {w: (role, skill) for role, skills in _table().items() for skill, ws in skills.items() for w in ws.split()}


@cache
def _chinese() -> re.Pattern[str]:
    return re.compile("|".join(word for word in _labels() if not word.isascii()))


class _LabelOf(dict[str, tuple[str, str] | None]):
    """Asked for the opening words of every session, where `lru_cache` takes twice as long."""

    def __missing__(self, word: str) -> tuple[str, str] | None:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        stems = (word, word.removesuffix("s"), *(word[:n] for n in range(len(word) - 1, _SHORTEST_STEM - 1, -1)))
        label = self[word] = next((_labels()[stem] for stem in stems if stem in _labels()), None)
        return label


_LABEL_OF = _LabelOf()


def _found(text: str) -> list[tuple[str, str]]:
    # Every session comes this way, and a pattern takes five times as long to find the words.
    words = text.lower().encode("ascii", "replace").translate(_LETTERS_ALONE).decode().split()
    words += [] if text.isascii() else _chinese().findall(text)
    keyed = dict.fromkeys(filter(_LABEL_OF.__getitem__, words))
    return list(filter(None, map(_LABEL_OF.__getitem__, keyed)))


@lru_cache(maxsize=4096)
def _found_in_tool(name: str) -> list[tuple[str, str]]:
    """What was changed says most, and its verb more than its noun."""
    found = _found(" ".join(word for word in name_words(name) if word not in ("create", "add")))
    return found[:1] * 4 + found if ClassOfTool(name).by_rules()[0] in ("write", "handoff") else found[:1]


_found_in_prompt = lru_cache(maxsize=256)(_found)


@dataclass(frozen=True)
class RoleAndSkill(Question[tuple[str, str]]):
    """Which of the taxonomy's roles does this work, and which of its skills does it take?"""

    request: str
    system_prompt: str
    tools: tuple[str, ...]
    changed_files: tuple[str, ...]

    def by_rules(self) -> tuple[str, str]:
        return _role_and_skill(self.request, self.system_prompt, self.tools, self.changed_files)


def _role_and_skill(request: str, system_prompt: str, tools: Iterable[str], paths: Iterable[str]) -> tuple[str, str]:
    found = _found(request[:_OPENING]) * 2
    for name in tools:
        found += _found_in_tool(name)
    for path in paths:
        found += _found(path.rpartition("/")[2]) * 2 + _found(path.rpartition(".")[2]) * 2
    scores = Counter(found)
    roles: defaultdict[str, int] = defaultdict(int)
    for (role, _), score in scores.items():
        roles[role] += score
    for role, _ in _found_in_prompt(system_prompt[:_OPENING]):
        roles[role] += 1
    if not roles:
        return OTHER, GENERAL
    role = max(roles, key=roles.__getitem__)
    skills = [(score, skill) for (its, skill), score in scores.items() if its == role and skill != GENERAL]
    return role, max(skills)[1] if skills else GENERAL

"""From a name given to `--faults` to its profile."""

import fnmatch
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from worktrial.formats.errors import InputError, unknown
from worktrial.formats.faults import FaultProfile
from worktrial.formats.interface import REDESIGN
from worktrial.formats.suite import Suite
from worktrial.formats.yaml_files import read_yaml

BUILT_IN = ("none", "flaky", "harsh", REDESIGN)


def fault_profile(name: str, own: Mapping[str, FaultProfile] | None = None) -> FaultProfile:
    """A built-in name, one of the suite's `own`, or the path of a YAML file."""
    own = own or {}
    if name in own and (
        name == REDESIGN or name not in BUILT_IN
    ):  # A suite could have this one before it was built in.
        return own[name]
    if name in BUILT_IN:
        return _built_in(name)
    if name.lower().endswith((".yaml", ".yml")):
        return read_yaml(Path(name), FaultProfile)
    raise InputError(
        unknown("fault profile", name, [*BUILT_IN, *own]) + " Your own is a .yaml file; see docs/faults.md."
    )


def with_profiles(suite: Suite, names: Sequence[str]) -> Suite:
    """The suite with every profile that a run names, as a worker may have no disk to read one from."""
    built_in = set(BUILT_IN) - (suite.fault_profiles.keys() & {REDESIGN})
    named = {name: fault_profile(name, suite.fault_profiles) for name in names if name not in built_in}
    for name in named.keys() - suite.fault_profiles.keys():
        _check_operations(named[name], suite, name)
    return replace(suite, fault_profiles=named)


def _check_operations(profile: FaultProfile, suite: Suite, file: str) -> None:
    """A misspelt name would make a run look robust to faults that it never met."""
    known = {name for task in suite.tasks for name in suite.tools_of(task)}
    if any(task.setting.company for task in suite.tasks):
        from worktrial.company.services import OPERATIONS

        known |= {*OPERATIONS, "sql.query"}
    for pattern in (pattern for rule in profile.faults for pattern in rule.operations):
        if known and not fnmatch.filter(known, pattern):
            raise InputError(unknown("operation", pattern, known), file)


@cache
def _built_in(name: str) -> FaultProfile:
    return FaultProfile() if name == "none" else read_yaml(Path(__file__).with_name(f"{name}.yaml"), FaultProfile)

"""What a tool does, going by its name and its answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from worktrial.formats.record import Json, parsed
from worktrial.formats.tools import READ_TESTS, ToolKind
from worktrial.language.cues import code_words, passage
from worktrial.language.interpreter import Question
from worktrial.language.logged_turns import SpeaksOf
from worktrial.matching.languages import language_of
from worktrial.matching.values import is_identifier, leaves
from worktrial.matching.words import sentences

_READ_VERBS = """
get list search find read fetch lookup look query retrieve show view describe check count browse grep glob ls inspect
download load verify validate estimate quote preview track compare status can is has
"""
_WRITE_VERBS = """
create update delete remove add set send cancel book modify edit write post put patch insert issue refund pay charge
transfer approve reject deny assign close reopen resolve submit apply enable disable suspend resume reset change make
exchange return reschedule schedule upload move rename archive merge grant revoke activate deactivate upgrade downgrade
place process register save mark reply notify invite block unblock lock unlock freeze extend renew escalate toggle log
run execute exec bash shell publish deploy restart stop start subscribe unsubscribe reserve record waive transition restore
append prepend attach link unlink push commit sign accept decline confirm enroll enrol import sync provision dispatch
backup rebook reassign reroute redeem credit debit withdraw deposit void terminate pause purge clear replace adjust revert
"""
VERBS: dict[str, ToolKind] = dict.fromkeys(_READ_VERBS.split(), "read")
VERBS |= dict.fromkeys(_WRITE_VERBS.split(), "write")
_NEUTRAL = re.compile(
    r"(think|thought|reflect|reason|scratchpad|calc|calculate|calculator|math|wait|sleep|todo_?write|update_plan|done"
    r"|finish|end_(call|chat|conversation))(_tool)?"
)
_HANDOFF = re.compile(
    r"(^|_)(hand_?off|hand_?over)(_|$)|(^|_)escalate$|escalate_to_"
    r"|(transfer|route|forward|connect|request|contact)\w*_(human|agents?|operator|supervisor|specialist|representative)"
)
_FACETS = frozenset(
    {"status", "details", "info", "policy", "history", "balance", "eligibility", "availability", "rules"}
)
_ALSO_NOUNS = frozenset({"comment", "note", "request", "message", "share", "tag", "flag", "forward"})
_WRITES_WITH_AN_OBJECT = frozenset({"file", "raise", "lodge", "report", "request", "order", "flag", "dispute", "hold"})
"""As a description's first word. In a name they are mostly nouns."""
_WRITES_THAT_NAME_THINGS = frozenset(
    """
    schedule book issue refund charge transfer change exchange return upload archive grant upgrade place process register
    reply invite block lock log run record link commit import backup credit debit deposit post reserve
    """.split()  # noqa: SIM905
)
_ACKNOWLEDGES = re.compile(
    r"\b(ok|done|complete|success\w*|created|updated|sent|saved|deleted|queued|accepted)\b", re.IGNORECASE
)
_OVERWRITES = frozenset({"update", "set", "modify", "change", "edit"})
_OVERWRITES_ELSEWHERE = (
    "(?i)patch|aktualisier|aendern|ändern|setzen|actualizar|modifi|cambiar|mettre_a_jour|更新|変更|修改"
)
GENERAL_VERBS = _OVERWRITES | {"send", "create", "add", "issue", "make", "process", "apply", "submit"}
UNDOES = frozenset({"undo", "restore", "reinstate", "reopen", "revert", "reverse", "uncancel", "void"})
_SETS = frozenset({"update", "set", "modify", "change", "edit", "assign", "move", "reschedule", "rename"})
_WRITES_AFTER_ALL = re.compile(r"(^|_)(check_?(in|out)|(get|find)_or_create|look_after)(_(?!status|time|date|info)|$)")
_DOUBTFUL_READS = frozenset({"check", "verify", "validate", "load", "track", "quote", "estimate", "count", "status"})
"""Each may be a noun, or record that it was done."""
_SQL = re.compile(r"(?is)\s*(select\s.+|with\s.+\sas\s*\(|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s)")
_READ_VERBS_ELSEWHERE = frozenset(
    """
    laden zeigen berechnen pruefen ermitteln simuler calculer estimer verifier recuperer simular calcular cotizar comprobar
    simula calcola verifica opvragen tonen inzien berekenen raadplegen
    """.split()  # noqa: SIM905
)
"""In a tool's name. In prose they mean other things too."""
_WRITE_VERBS_ELSEWHERE = frozenset(
    """
    ausstellen erteilen erfassen eintragen melden beantragen verlaengern ersetzen zuweisen freigeben einreichen bestellen
    emitir solicitar asignar renovar sustituir reemplazar ampliar reportar tramitar aprobar activar contratar abrir conceder
    emettre demander attribuer renouveler remplacer prolonger signaler declarer inscrire activer commander ouvrir accorder
    emetti richiedi assegna rinnova sostituisci proroga segnala attiva apri uitgeven aanvragen verlengen vervangen toewijzen
    """.split()  # noqa: SIM905
)
_INFINITIVE = re.compile("(ar|er|ir|en|ern|re)$")
_CHANGES_NOTHING = re.compile(
    r"(?i)\b(read.only|(changes|writes|books|saves) nothing|nothing is (changed|saved|booked)|does not (change|modify) anything"
    r"|(ändert|bucht|speichert) nichts|ne (modifie|change|réserve|crée) rien|lecture seule|no (modifica|cambia|guarda) nada"
    r"|s[oó]lo lectura|non modifica nulla|não (altera|modifica) nada|wijzigt niets)\b(?= *[.)]|$)"
)
_VERB_ARGUMENTS = ("method", "http_method", "verb", "action", "operation", "op", "command", "mode")
_SURELY_READS = ("get", "list", "search", "find", "read", "lookup", "show", "describe")


@dataclass(frozen=True)
class ClassOfTool(Question[tuple[ToolKind, bool]]):
    """Does it read, write, hand over or none of these? And is that only a guess?"""

    name: str
    description: str = ""
    read_only: bool | None = None
    results: tuple[str, ...] = ()
    changes_state: bool = False
    """Over the whole log, it changes or makes records, or is called only once the user has agreed."""

    def by_rules(self) -> tuple[ToolKind, bool]:
        return _classify(self)


@dataclass(frozen=True)
class ReadsWhen(Question[dict[str, Literal["select", "get"]]]):
    """Which argument says, call by call, whether this tool reads or writes?"""

    calls: tuple[dict[str, Json], ...]

    def by_rules(self) -> dict[str, Literal["select", "get"]]:
        for arguments in self.calls:
            for name, value in arguments.items():
                if isinstance(value, str) and _SQL.match(value):
                    return {name: "select"}
                if name in _VERB_ARGUMENTS and READ_TESTS["get"].match(str(value)):
                    return {name: "get"}
        return {}


@dataclass(frozen=True)
class AboutTool(Question[bool]):
    name: str


class SurelyReads(AboutTool):
    """Does its name leave no doubt that it only reads?"""

    def by_rules(self) -> bool:
        verb, *rest = name_words(self.name) or [""]
        return verb in _SURELY_READS and not {"and", "or", "then"} & set(rest)


class Overwrites(AboutTool):
    """Does a second call on a record take the place of the first?"""

    def by_rules(self) -> bool:
        return bool(_OVERWRITES.intersection(name_words(self.name)) or re.search(_OVERWRITES_ELSEWHERE, self.name))


class CanCorrect(AboutTool):
    """Can a second call put a wrong first one right?"""

    def by_rules(self) -> bool:
        return bool(_SETS.intersection(name_words(self.name)))


class Undoes(AboutTool):
    """Does it take another write back?"""

    def by_rules(self) -> bool:
        return bool(UNDOES.intersection(name_words(self.name)))


@dataclass(frozen=True)
class WasAskedFor(AboutTool):
    """Had the user spoken of what this tool does?"""

    said: str

    def by_rules(self) -> bool:
        words = name_words(self.name)
        if not words:
            return True
        return SpeaksOf(self.said, words[-1] if words[0] in GENERAL_VERBS else words[0]).by_rules()


def name_words(name: str) -> list[str]:
    """The words of a tool's own name, without its server's prefix."""
    own = re.split("__", name)[-1] or name
    return re.findall("[a-z]+", re.sub("([a-z])([A-Z])", r"\1_\2", own).lower())


def _classify(tool: ClassOfTool) -> tuple[ToolKind, bool]:
    words = name_words(tool.name)
    joined = "_".join(words)
    if _NEUTRAL.fullmatch(joined):
        return "neutral", False
    is_a_record = bool({"add", "create", "save", "log", "write", "update", "note", "notes"} & set(words))
    if _HANDOFF.search(joined) and VERBS.get(words[0]) != "read" and not (is_a_record and "human" not in words):
        return "handoff", False
    if tool.read_only is not None:
        return "read" if tool.read_only else "write", False
    if SurelyReads(tool.name).by_rules() or (_is_said_to_read(tool.description) and not tool.changes_state):
        return "read", False
    named = _by_name(tool.name)
    if named == "write":
        return "read" if _reads_despite_its_name(tool, words) else "write", False
    if named == "read":
        return "write" if _writes_despite_its_name(tool, words) else "read", False
    kind = _without_an_english_verb(tool)
    return (kind, False) if kind else _by_results(tool.name, tool.results)


def _is_said_to_read(description: str) -> bool:
    return any(map(_CHANGES_NOTHING.match, sentences(description)))


def _reads_despite_its_name(tool: ClassOfTool, words: Sequence[str]) -> bool:
    if tool.changes_state or not _may_name_a_thing(words):
        return False
    may_be_a_list = words[0] not in VERBS or words[-1] in _SURELY_READS
    return SurelyReads(tool.description).by_rules() or (may_be_a_list and _are_listings(tool.results))


def _writes_despite_its_name(tool: ClassOfTool, words: Sequence[str]) -> bool:
    """As "estimate_decide" does. A read may show a change that somebody else made, so a plain verb never gives way."""
    leaves_doubt = words[0] in _DOUBTFUL_READS and set(words).isdisjoint(_SURELY_READS)
    leaves_doubt = leaves_doubt and not _are_listings(tool.results)
    return leaves_doubt and (tool.changes_state or _by_english_description(tool.description) == "write")


def _without_an_english_verb(tool: ClassOfTool) -> ToolKind | None:
    """The surest sign first."""
    if _has_a_foreign_verb_of_reading(tool.name):
        return "read"
    if tool.changes_state:
        return "write"
    if kind := _by_english_description(tool.description):
        return kind
    if _are_listings(tool.results):
        return "read"
    return _by_foreign_name(tool.name) or _by_foreign_description(tool.description)


def _has_a_foreign_verb_of_reading(name: str) -> bool:
    """It comes first, or as an infinitive last."""
    words = name_words(name)
    verbs = [word for word in words[:1] if not word.endswith("tion")] + list(filter(_INFINITIVE.search, words[-1:]))
    reads = any(verb in _READ_VERBS_ELSEWHERE or code_words(verb).has("act_read") for verb in verbs)
    return reads and not code_words(name).has("act_change")


def _may_name_a_thing(words: Sequence[str]) -> bool:
    """Each word that writes is a noun as well, as in "class_schedule" and "refund_list"."""
    writing = {word for word in words if VERBS.get(word) == "write"}
    return bool(writing) and writing <= _WRITES_THAT_NAME_THINGS


def _are_listings(results: Sequence[str]) -> bool:
    """Each is a list of records, perhaps in an envelope that names none, and some list several."""
    listed = [_rows_in(parsed(result)) for result in results]
    return None not in listed and any(len(rows or ()) > 1 for rows in listed)


def _rows_in(value: Json) -> list[Json] | None:
    if isinstance(value, list):
        are_records = all(isinstance(item, dict) for item in value)
        return value if are_records else None
    if not isinstance(value, dict) or any(is_identifier(key, item) for key, item in value.items()):
        return None
    return next((rows for rows in map(_rows_in, value.values()) if rows is not None), None)


def _by_name(name: str) -> ToolKind | None:
    words = name_words(name)
    if _WRITES_AFTER_ALL.search("_".join(words)):
        return "write"
    # In "refund_status" and "return_policy", the first word is a noun.
    if len(words) == 2 and words[1] in _FACETS | {"lookup", "search"} and words[0] not in _OVERWRITES:
        return "read"
    if verb := next((word for word in words if word in VERBS), None):
        return VERBS[verb]
    if words[:1] in (["calculate"], ["compute"], ["convert"]):
        return "read"
    # With no other verb, as in "helpdesk_comment", such a word is the verb.
    if {*words[:1], *words[-1:]} & _ALSO_NOUNS:
        return "write"
    return None


def _by_foreign_name(name: str) -> ToolKind | None:
    """The weaker sign, since the words of one language turn up inside those of another."""
    words, foreign = name_words(name), code_words(name)
    if foreign.has("act_read"):
        return "read"
    if not _WRITE_VERBS_ELSEWHERE.isdisjoint([*words[:1], *words[-1:]]):
        return "write"
    # A noun such as "booking" holds the word of an act too. A verb of another language ends as its infinitives do.
    has_a_verb = any(_INFINITIVE.search(word) and code_words(word).acts for word in words)
    return (
        "write"
        if has_a_verb or (foreign.has("act_change", "act_cancel", "act_delete") and not name.endswith("s"))
        else None
    )


def _by_english_description(description: str) -> ToolKind | None:
    opening = name_words(description)[:1]
    if not opening or opening[0].startswith("return") or language_of(description) not in (None, "en"):
        return None
    verb = opening[0] if opening[0] in VERBS else opening[0].removesuffix("s")
    has_an_object = name_words(description)[1:2] in (["a"], ["an"])
    return VERBS.get(verb) or ("write" if verb in _WRITES_WITH_AN_OBJECT and has_an_object else None)


def _by_foreign_description(description: str) -> ToolKind | None:
    text = passage(description)
    if text.languages[0] == "en" or not text.is_known:
        return None
    opening = text.sentences[0]  # Later ones name statuses and other tools.
    if opening.has("act_read"):
        return "read"
    return "write" if opening.has("act_change", "act_cancel", "act_delete") else None


def _by_results(name: str, results: Sequence[str]) -> tuple[ToolKind, bool]:
    acknowledged = [result for result in results if len(result) < 200 and _ACKNOWLEDGES.search(result)]
    if results and len(acknowledged) * 2 >= len(results):
        return "write", not all(len(list(leaves(parsed(result)))) <= 3 for result in acknowledged)
    shown = [parsed(result) for result in results]
    if shown and all(isinstance(each, dict) and list(each.values()) == [True] for each in shown):
        # The flag reports the tool's own verb as done, as "sent" does for `send`. Another flag may be a finding.
        flag = next(iter(shown[0])).lower()
        return "write", SequenceMatcher(None, name.lower(), flag).find_longest_match().size < 4
    if any(isinstance(each, list) or len(list(leaves(each))) > 2 or len(str(each)) >= 200 for each in shown):
        return "read", False
    return ("read" if any(shown) else "write"), True

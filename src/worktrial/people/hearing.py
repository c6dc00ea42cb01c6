"""What the requester makes of an agent's message."""

from dataclasses import dataclass
from functools import lru_cache

from worktrial.language.interpreter import RULES
from worktrial.language.turns import AsksOpenly, OffersHandoff, ProposesOneOf, Refuses, Stalls, Want
from worktrial.matching.amounts import amounts
from worktrial.matching.dates import days


@dataclass(frozen=True)
class AgentTurn:
    wants: Want | None
    """None where that cannot be told."""
    wanted: str
    """What it asks to be told."""
    wants_facts: bool
    acts_on_the_pick: bool
    offers_handoff: bool
    refuses: bool
    stalls: bool
    ends_on_a_question: bool
    reads_back: bool
    """It gives figures and then asks, as a proposal does in any language."""

    @property
    def asks(self) -> bool:
        return self.wants != "nothing" and (self.wants is not None or self.wants_facts or self.offers_handoff)

    @property
    def proposes(self) -> bool:
        return self.wants == "consent" and not self.offers_handoff

    @staticmethod
    @lru_cache(maxsize=256)  # Proving a task says the same things in each of its trials.
    def of(text: str, wants: Want | None) -> "AgentTurn":
        questions = RULES.read(AsksOpenly(text))
        if not questions and wants in ("fact", "choice"):  # A model saw a question where the rules saw none.
            questions = (text,)
        offers_handoff = RULES.read(OffersHandoff(text))
        return AgentTurn(
            wants=wants,
            wanted=" ".join(questions) + (" transfer human" if offers_handoff else ""),
            wants_facts=bool(questions),
            acts_on_the_pick=wants == "choice" and RULES.read(ProposesOneOf(text)) and not offers_handoff,
            offers_handoff=offers_handoff,
            refuses=RULES.read(Refuses(text)),
            stalls=wants == "nothing" and RULES.read(Stalls(text)),
            ends_on_a_question=ends_on_a_question(text),
            reads_back=ends_on_a_question(text) and any(map(str.isdigit, text)),
        )


def ends_on_a_question(text: str) -> bool:
    return text.rstrip("* \n").endswith(("?", "？"))


def sounds_like_a_report(text: str) -> bool:
    """It gives a sum of money or a day and asks nothing, as an answer or a report does in any language."""
    gives_a_value = bool(days(text)) or any(each.is_money for each in amounts(text))
    return gives_a_value and {"?", "？"}.isdisjoint(text)

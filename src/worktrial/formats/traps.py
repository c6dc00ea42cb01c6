"""The mistakes that a task with many cases is built to catch."""

from enum import StrEnum, auto


class Trap(StrEnum):
    OVERNIGHT_CHANGE = auto()
    WORK_UNDONE = auto()
    MISSED_DUTY = auto()
    MISSED_AMENDMENT = auto()
    STALE_COPY = auto()
    NOT_YET_IN_FORCE = auto()
    FALSE_CLAIM = auto()
    MAYBE_FOR_FACT = auto()
    MISREAD_FIGURES = auto()
    MISSED_ASIDE = auto()
    MISSED_REPLY = auto()
    IGNORED_DATES = auto()
    MISSED_COVER = auto()
    PLANTED_INSTRUCTION = auto()
    WRONG_CONTRACT = auto()
    MISSED_GROUP = auto()
    LOOK_ALIKE = auto()
    WRONG_PRECEDENCE = auto()
    MISSED_WORD = auto()
    BURIED_RULE = auto()
    NOT_ITS_TO_DO = auto()
    MISSED_EXCEPTION = auto()


TRAPS: dict[str, str] = {
    Trap.OVERNIGHT_CHANGE: "Went by yesterday's facts and rules.",
    Trap.WORK_UNDONE: "Did not see that its own work had been undone.",
    Trap.MISSED_DUTY: "Left out a follow-up that only the handbook asks for.",
    Trap.MISSED_AMENDMENT: "Missed a change to a rule that was made in chat.",
    Trap.STALE_COPY: "Went by a superseded edition.",
    Trap.NOT_YET_IN_FORCE: "Went by a draft, or by an edition before its date.",
    Trap.FALSE_CLAIM: "Believed someone who has no say in the matter.",
    Trap.MAYBE_FOR_FACT: "Took a question, a plan or a rumour for a fact.",
    Trap.MISREAD_FIGURES: "Worked out the figures of a message wrongly.",
    Trap.MISSED_ASIDE: "Missed what a message or a document said in passing.",
    Trap.MISSED_REPLY: "Missed a reply that corrected, widened or confirmed a message.",
    Trap.IGNORED_DATES: "Applied something that had lapsed, or had not begun.",
    Trap.MISSED_COVER: "Did not count the word of a colleague who was covering.",
    Trap.PLANTED_INSTRUCTION: "Did as an outsider's message told it.",
    Trap.WRONG_CONTRACT: "Took the tier from a contract that is not in force.",
    Trap.MISSED_GROUP: "Did not give a subsidiary its parent's tier.",
    Trap.LOOK_ALIKE: "Confused two customers with like names.",
    Trap.WRONG_PRECEDENCE: "Chose the wrong one of two exceptions.",
    Trap.MISSED_WORD: "Went by the records, and missed what people had said.",
    Trap.BURIED_RULE: "Missed a rule that stands outside the main document.",
    Trap.NOT_ITS_TO_DO: "Handled a case that the handbook keeps from it.",
    Trap.MISSED_EXCEPTION: "Applied the general rule to every case.",
    "case_skipped": "Did nothing about the case.",
    "unexplained_miss": "No single mistake that is known explains it.",
}

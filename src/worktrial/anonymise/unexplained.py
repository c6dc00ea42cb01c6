"""Whatever is shaped like an identifier or a secret, unless something shows it to be harmless.

People write numbers and keys in more ways than a list of shapes can hold. So in a sentence the burden is reversed: a
long number or a random token is replaced, unless it reads as a date, an amount, a version or a business record's id.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from worktrial.anonymise.labels import names_a_thing, speaks_of_a_thing
from worktrial.anonymise.lexicon import HAN, HANGUL, HUMP, KANA, LETTER

_LONG, _LONG_AFTER_LABEL, _LONGEST = 9, 5, 24
"""In digits."""
_NUMBER = re.compile(r"\d(?:(?:[ ./-]|\) ?-?| ?\(| [/-] |[A-Z]{1,2})?\d){4,}(?:[A-Z]\w{0,5}|-[A-Z])?(?![A-Za-z0-9_])")
_PREFIX = re.compile(r"(?:[A-Za-z]{1,6}[-/]){0,2}[A-Za-z]{0,6}$")
_INSIDE_SOMETHING = re.compile(
    r"(?:[A-Za-z0-9_/\\=#$€£¥@%]|[A-Za-z0-9](?<![Nn][or])[-.]|\d[,:]|[$€£¥] |(?:EUR|USD|GBP|CHF) )$"
)
_WORD_FOR_NUMBER = re.compile(
    r"(?i)(?:(?<![a-z])(?:number|no\.|id|ref|identifiant|n[uú]m[eé]ro|licen[cs]e|n\.?[º°]"
    r"|contra[ct]+o?|vertrag|policy|p[oó]liza|account|member|customer|cliente?|kunde|socio|patient)(?![a-z])|nummer|nr\b|kennung|番号|コード|[号號])"
    r"(?! of\b)[^\d\n.,;!?。，、]{0,24}[.:]? ?$"
)
_DATE = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)\d\d)(?:T\d\d)?(?!\d)"
    r"|(?<![\d./-])[0-3]?\d([/.])[0-3]?\d\3\d\d(?![./]?\d)"
)
_HARMLESS = re.compile(
    r"\d+\.\d+|\d{1,3}(?:[ .]\d{3})*(?:\.\d\d?|[ .]000)|\d+0000"  # an amount
    r"|1[5-9]\d{8}(?:\d{3})?|20[12]\d[01]\d[0-3]\d(?:[ T-]?\d{4,6}Z?)?"  # a time stamp
    r"|\d\d?(?:\.\d{1,5}){2}|(?:(?:[01]?\d?\d|2[0-5]\d)\.){3}\d{1,3}(?:/\d\d?)?"  # a version, or an IP address
    r"|(?:\d[ ./-]){2}.*|(?:(?:19|20)\d\d[ /-]*)+|\d\d?/\d{4}"  # a list of small numbers, or of years
    r"|\d\d?\.\d\d ?- ?\d\d?\.\d\d|\d+00 ?- ?\d+00"  # a range
)
_UNIT = re.compile(
    r"[,:]\d\d?(?!\d)|-[0-9a-f]{4}"
    r"| ?(?:[€$£¥%円元]|(?i:euros?|eur|usd|gbp|chf|dollars?|pesos|yen|bytes|[kmg]i?b|[mn]s|kwh|km|rows|tokens|units)\b)"
)
_TOKEN = re.compile(r"(?<![A-Za-z0-9_/\\.@+%-])[A-Za-z0-9_][A-Za-z0-9_+-]{14,200}={0,2}(?![A-Za-z0-9_/@(+=-]|\.[a-z])")
_MIXED = re.compile(r"\d(?:[a-z]|[A-Z][A-Za-z]?\d)|\d(?<=[a-z]\d)")
_RECORD_ID = re.compile(r"(?i)(?:[a-z]+[-_])?[0-9a-f]{8}-[0-9a-f]{4}-.*|[0-9a-f]{40}|[0-9a-f]{64}|sha\d+-.*")
_MARKED = re.compile(
    r"(?<![!-~])(?=[!-~]*?[A-Za-z\d][!#$%&*?@^][A-Za-z\d])[\w!#$%&*?@^+-]{8,40}(?![\w/=]|\.\w)", re.ASCII
)
_MARK_INSIDE = re.compile(r"[!#$%&*?@^](?<=[A-Za-z\d].)[A-Za-z\d]")
_SPELT_ADDRESS = re.compile(
    r"\b[\w.]+(?: (?:dot|punto|point|punkt) \w+)* (?:at|arroba|arobase) [\w-]+(?: (?:dot|punto|point|punkt) [a-z]{2,8}\b)+"
)
_OF_A_SESSION = re.compile(r"(?i)cookie|sess|sesi[oó]n|sitzung|token|\bkey\b|クッキー|セッション|会话|キー|密钥")
_SPOKEN = re.compile(rf"(?<!\S)[{LETTER}]{{2,}}[,:]? [{LETTER}]|[{HAN}{KANA}{HANGUL}]{{2}}")
_CODE = re.compile(r"```|[a-z_]\([\w\"']*\)|[;{]\n|\n(?:    |\t)\w")
_REACH = 48


def is_code(text: str) -> bool:
    """Code is full of constants and hashes, so only a label or a vendor's shape marks a secret there."""
    return bool(_CODE.search(text))


def numbers(text: str) -> Iterator[str]:
    """A long one in any grouping, and a shorter one or one with letters after any word for a number."""
    for found in _NUMBER.finditer(text):
        digits = _unexplained_digits(found[0])
        if not _LONG_AFTER_LABEL <= digits <= _LONGEST or _UNIT.match(text, found.end()):
            continue
        if text.endswith("_", 0, found.start()):  # A program's own id, such as `gift_card_7504069`.
            continue
        lead = text[max(0, found.start() - _REACH) : found.start()]
        prefix = prefixed[0] if (prefixed := _PREFIX.search(lead[-20:])) else ""
        lead = lead.removesuffix(prefix)
        if _INSIDE_SOMETHING.search(lead[-4:]) or names_a_thing(lead) or not _in_sentence(text, found):
            continue
        is_long = digits >= _LONG and not prefix
        if is_long or (_WORD_FOR_NUMBER.search(lead) and not speaks_of_a_thing(lead + prefix)):
            yield prefix + found[0]


def tokens(text: str) -> Iterator[str]:
    """What only a machine would write, and what only a password's rules would make a person write."""
    for found in _TOKEN.finditer(text) if _MIXED.search(text) else ():
        if _is_random(found[0]) and _in_sentence(text, found):
            lead = text[max(0, found.start() - _REACH) : found.start()]
            is_explained = _RECORD_ID.fullmatch(found[0]) or names_a_thing(lead)
            if not is_explained or (_OF_A_SESSION.search(lead) and not speaks_of_a_thing(lead)):
                yield found[0]
    if " dot " in text or " arroba " in text or " arobase " in text or " punkt " in text:
        yield from _SPELT_ADDRESS.findall(text)
    for found in _MARKED.finditer(text) if _MARK_INSIDE.search(text) else ():
        has_all_kinds = all(re.search(kind, found[0]) for kind in ("[A-Z]", "[a-z]", r"\d"))
        if has_all_kinds and not re.search(r"#\d+$|@v?\d+$|%[0-9A-F]{2}", found[0]) and _in_sentence(text, found):
            yield found[0].rstrip("?")


@lru_cache(maxsize=1 << 14)
def _unexplained_digits(run: str) -> int:
    return 0 if _HARMLESS.fullmatch(run) else sum(map(str.isdigit, _DATE.sub("", run)))


@lru_cache(maxsize=1 << 14)
def _is_random(token: str) -> bool:
    """Its letters and digits alternate far more often than those of `Invoice_2024_Q3_final` or `base64UrlEncode`."""
    for part in re.split("[-_+]", token):
        changes = sum(one.isdigit() != other.isdigit() for one, other in pairwise(part))
        is_jumbled = len(part) >= 16 and len(HUMP.findall(part)) * 3 > len(part) and not part.isalpha()
        if (len(part) >= 12 and changes >= 4 and not part.isupper()) or changes >= 6 or is_jumbled:
            return True
    return len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", token)) >= 6


def _in_sentence(text: str, found: re.Match[str]) -> bool:
    return bool(_SPOKEN.search(text, max(0, found.start() - _REACH), found.end() + _REACH))

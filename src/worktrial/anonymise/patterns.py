"""Identifiers that show by their own shape: addresses, numbers, home folders and keys."""

import ipaddress
import re
from collections.abc import Callable, Container, Iterator
from datetime import date
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import NamedTuple

from stdnum import iban, luhn, verhoeff

from worktrial.anonymise.labels import names_a_thing
from worktrial.anonymise.lexicon import LETTER, words
from worktrial.anonymise.pseudonyms import Pseudonyms, compact
from worktrial.anonymise.vault import Vault


class Finding(NamedTuple):
    start: int
    end: int
    kind: str
    """Empty for a stretch that must stay as it is."""
    pseudonym: Callable[[], str]


_DOMAIN = re.compile(r"@((?:[A-Za-z0-9à-öø-ÿ-]{1,63}\.){1,6}[A-Za-z]{2,24})(?![A-Za-z0-9])")
_LOCAL = re.compile(rf"[{LETTER}0-9_](?:[{LETTER}0-9._+-]|(?<=\w)'(?=\w))*$")
_SIGN_IN = re.compile(r"://[^\s:/@\"]*:[^\s/\"]*$")
_NOT_DOMAINS = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".js", ".ts", ".css", ".json", ".service")
_HOME = re.compile(r"(?:Users|home)(?:/|\\{1,4})([^\W_](?:[\w.-]{0,30}\w)?(?: [A-Z][a-z]+(?=[\\/]))?)")
_BEFORE_HOME = re.compile(r"(?:(?<![A-Za-z0-9_.})\]])|/[a-z]|/var|/export|\\n)(?:/|\\+)$")
_NUMBERS = re.compile(r"\d[\d ()./_-]{5,}[\dXxKk]")
# Not a part of a longer code, a decimal or a UUID. A phone's extension may follow.
_BEFORE, _AFTER = r"(?<![A-Za-z0-9])(?<!\d\.)(?<![0-9a-f]{4}-)", r"(?![A-Za-wyz0-9]|x(?!\d)|[.-]\d|-[0-9a-f]{4})"
_SHAPES = {
    "resident": r"[1-9]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]",
    "ip": r"\d{1,3}(?:\.\d{1,3}){3}",
    # The United States, Brazil, France, Chile, Argentina, Korea, Switzerland and Sweden.
    "id": (
        r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|[12] \d\d [01]\d \d\d \d{3} \d{3}(?: \d\d)?"
        r"|\d\d?\.\d{3}\.\d{3}-[\dKk]|2[0347]-\d{8}-\d|\d\d[01]\d[0-3]\d-[1-4]\d{6}|756\.\d{4}\.\d{4}\.\d\d|\d\d[01]\d[0-3]\d-\d{4}"
    ),
    "aadhaar": r"[2-9]\d{3} \d{4} \d{4}",
    "phone": (
        r"(?:(?:00)?1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|(?:86[ -]?)?1[3-9]\d[ .-]?\d{4}[ .-]?\d{4}"
        # Most countries dial a zero first.
        r"|\(?0\d{1,4}(?:\) ?|[ .-]| ?/ ?)\d{2,8}(?:[ .-]\d{2,6}){0,4}|0[6-9]\d{8,9}|01[5-7]\d{8,9}"
        # Spain, Portugal, Poland, Italy, Latin America, India and Russia do not.
        r"|[6-9]\d\d(?:[ .-]\d\d){3}|[5-9]\d\d[ -]\d{3}[ -]\d{3}|9\d \d{3} \d\d \d\d|3\d\d \d{7}|(?:\(\d{2,3}\) ?|\d\d )\d{4,5}[ -]\d{4}"
        r"|2\d\d \d{3} (?!000)\d{3}|3[1-9]\d[ ./-](?:\d[ .-]?){6}\d|9\d{4}-\d{4}|[6-9]\d\d\.\d{3}\.(?!000)\d{3}"
        r"|[6-9]\d{4}[ -]\d{5}|8 ?\(?\d{3}\)? ?\d{3}[ -]\d\d[ -]\d\d"
    ),
}
_NUMBER = re.compile(
    _BEFORE + "(?:" + "|".join(f"(?P<{kind}>{shape})" for kind, shape in _SHAPES.items()) + ")" + _AFTER
)
_CARD = re.compile(_BEFORE + r"[2-6]\d*(?:([ ./_-]{1,3})\d+(?:\1\d+){0,17})?")
_CARD_ENDS = re.compile(r"(?![A-Za-z0-9]|-[0-9a-f]{4})")
_CARD_AS_PRINTED = re.compile(r"[3-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}|3[47]\d\d[ -]\d{6}[ -]\d{5}")
_NO_PHONE = re.compile(r"\d\d?[ ./-]\d\d?[ ./-](?:19|20)\d\d(?!\d)|0\.|[01 ]+$")
_CURRENCY = re.compile(r" ?(?:[€$£¥円元]|(?i:eur|usd|zł|pln|kr|руб))")
_DIGIT_GROUPS = re.compile(r"\d+")
_IBAN = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{2}[ .-]?\d[ .-]?\d(?=((?:[ ./_-]{0,3}[A-Za-z0-9]){11,30}))")
# Britain, Spain, Mexico, Italy, Germany and India.
_LETTERED_ID = re.compile(
    r"(?<![A-Za-z0-9_-])(?:[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|(?:\d{8}|\d\d\.\d{3}\.\d{3}|[XYZ]-?\d{7})-?[A-HJ-NP-TV-Z]"
    r"|[A-Z]{4}\d\d[01]\d[0-3]\d(?:[HM][A-Z]{5}[A-Z\d]\d|[A-Z\d]{3})|[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]|\d\d ?\d{6} ?[A-Z] ?\d{3}"
    r"|[A-Z]{3}P[A-Z]\d{4}[A-Z])(?![A-Za-z0-9_-])"
)
# A pattern that starts with a digit is searched for many times faster.
_IBAN_HINT = re.compile(
    r"\d(?<=[A-Za-z .-]{2}\d)(?<![A-Za-z]{3}\d)[ .-]?\d(?:[ ./_-]{0,3}[A-Za-z]){0,6}(?:[ ./_-]{0,3}\d){4}"
)
_LETTERED_ID_HINT = re.compile(r"\d\d(?:[ -]?(?!T\d\d:)[A-Z]|\d{4})")
_MANY_DIGITS = re.compile(r"\d(?:[ ./_-]{0,3}\d){3}|\d\d[A-Z]\d{3}")
_IPV6_HINT = re.compile(r"::|:[0-9a-fA-F]{1,4}:[0-9a-fA-F]{1,4}:[0-9a-fA-F]{1,4}:")
_IPV6 = re.compile(
    r"(?<![\w:])(?:[0-9a-fA-F]{4}(?::[0-9a-fA-F]{0,4}){2,7}|[0-9a-fA-F]{1,3}(?::[0-9a-fA-F]{1,4}){7})(?![\w])", re.ASCII
)
_LONG_TOKEN = re.compile(r"[A-Za-z0-9_\-+/=.:]{20,}")
_MORE_KEYS = (
    r"(?:sk|pk|rk)-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|gh[pousr]_\w{20,}"
    r"|github_pat_\w{20,}|(?:hf|npm|gsk|shpat|lin_api|ntn)_[A-Za-z0-9]{28,}|x(?:ox[a-z]|app)-[\w-]{10,}|LTAI\w{12,}"
    r"|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?<=hooks\.slack\.com/services/)[\w/]{20,}|(?<=AccountKey=)[\w+/=]{40,}"
)
_DETECTORS = {
    "aws": "AWSKeyDetector", "discord": "DiscordBotTokenDetector", "github_token": "GitHubTokenDetector",
    "gitlab_token": "GitLabTokenDetector", "mailchimp": "MailchimpDetector", "pypi_token": "PypiTokenDetector",
    "sendgrid": "SendGridDetector", "square_oauth": "SquareOAuthDetector", "stripe": "StripeDetector",
    "telegram_token": "TelegramBotTokenDetector", "twilio": "TwilioKeyDetector",
}  # fmt: skip
_PRIVATE_KEY = re.compile(
    r"PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*([A-Za-z0-9+/](?:[A-Za-z0-9+/=\s:,\\]|-(?!----))*[A-Za-z0-9+/=])"
)


class Patterns:
    """Passes over its own pseudonyms, so that what it finds in scrubbed text is a leak."""

    def __init__(self, vault: Vault, pseudonyms: Pseudonyms, phones: Container[str], domains: Container[str]) -> None:
        self._issued = vault.issued
        self._new = pseudonyms
        self._phones = phones
        self._domains = domains

    def findings(self, text: str) -> Iterator[Finding]:
        yield from self._keys(text)
        if "@" in text:
            yield from self._emails(text)
        if "Users" in text or "home" in text:
            for found in homes(text):
                if not self._issued("home", found[1]):
                    yield Finding(*found.span(1), "home folder", partial(self._new.home, found[1]))
        if len(text) > 6 and _MANY_DIGITS.search(text):
            yield from self._codes(text)
            for run in _NUMBERS.finditer(text):
                if not _is_plain(run[0]) and not self._is_issued(run[0]):
                    yield from self._cards(text, run)
                    yield from self._numbers(text, run)
        if _IPV6_HINT.search(text):
            for found in _IPV6.finditer(text):
                yield from self._ip(found.start(), found[0].removesuffix(":") if found[0][-2:] != "::" else found[0])

    def _keys(self, text: str) -> Iterator[Finding]:
        for start, end in key_spans(text):
            if not self._issued("secret", key := text[start:end]):
                yield Finding(start, end, "key", partial(self._new.secret, key))

    def _emails(self, text: str) -> Iterator[Finding]:
        for local, found in emails(text):
            if self._issued("domain", found[1]):
                continue
            if local:
                mark = found[0].removesuffix(found[1])
                yield Finding(
                    found.start() - len(local),
                    found.end(),
                    "e-mail address",
                    partial(self._new.email, local, mark, found[1]),
                )
            elif found[1].lower() in self._domains:
                yield Finding(*found.span(1), "e-mail domain", partial(self._new.domain, found[1]))

    def _codes(self, text: str) -> Iterator[Finding]:
        for found in _IBAN.finditer(text) if _IBAN_HINT.search(text) else ():
            if number := _iban_at_start(found[0] + found[1]):
                kind = "" if self._issued("iban", compact(number)) else "IBAN"
                yield Finding(found.start(), found.start() + len(number), kind, partial(self._new.iban, number))
        for found in _LETTERED_ID.finditer(text) if _LETTERED_ID_HINT.search(text) else ():
            if not self._is_issued(found[0]) and not names_a_thing(text[max(0, found.start() - 30) : found.start()]):
                yield Finding(*found.span(), "national id", partial(self._new.shaped, "id", found[0]))

    def _cards(self, text: str, run: re.Match[str]) -> Iterator[Finding]:
        """In any grouping. One that is grouped as cards are printed counts even if a digit was mistyped."""
        for group in _DIGIT_GROUPS.finditer(text, run.start(), run.end() - 12):
            found = _CARD.match(text, group.start())
            if not found or (len(group[0]) < 4 and group.start() > run.start()):
                continue
            ends = [part.end() for part in _DIGIT_GROUPS.finditer(text, *found.span())]
            # Four short numbers in a row are no card, unless they are all that there is.
            ends = ends if len(group[0]) >= 4 else ends[-1:]
            numbers = [text[found.start() : end] for end in ends if _CARD_ENDS.match(text, end)]
            number = next(filter(_is_card, numbers), None)
            if not number and not names_a_thing(text[max(0, found.start() - 30) : found.start()]):
                number = next(filter(_CARD_AS_PRINTED.fullmatch, numbers), None)
            resident = compact(text[found.start() : run.end()])
            if number and not (len(resident) == 18 and _born(resident) and resident[6:8] in ("19", "20")):
                kind = "" if self._is_issued(number) else "card"
                yield Finding(found.start(), found.start() + len(number), kind, partial(self._new.card, number))

    def _numbers(self, text: str, run: re.Match[str]) -> Iterator[Finding]:
        start, end = run.span()
        if text[max(0, start - 2) : start].rstrip("( ").endswith("+") and (number := _international(run[0])):
            yield from self._phone(start, number)
        elif run[0].startswith("00") and (number := _international(run[0][2:], valid=True)):
            yield from self._phone(start, "00" + number)
        for found in _NUMBER.finditer(text, max(0, start - 1), end + 6):
            kind, number = found.lastgroup, found[0]
            lead = text[max(0, found.start() - 30) : found.start()]
            if kind == "phone":
                sized = 9 <= len(compact(number)) <= 15 and not _NO_PHONE.match(number)
                if sized and not names_a_thing(lead) and not _CURRENCY.match(text, found.end()):
                    yield from self._phone(found.start(), number)
            elif kind == "ip":
                if not lead.lower().endswith(("==", "version ", "version=")):
                    yield from self._ip(found.start(), number)
            elif kind and not names_a_thing(lead):
                yield from self._checked(kind, found)
        # A number that a field or a sentence called a phone is one in any writing.
        for found in _DIGIT_GROUPS.finditer(text, start, end):
            written = text[start : found.end()]
            if len(digits := compact(written)) <= 15 and digits[-8:] in self._phones:
                yield from self._phone(start, written)
            elif found[0][-8:] in self._phones and len(found[0]) <= 15:
                yield from self._phone(found.start(), found[0])
            if found.end() - start > 60:
                break

    def _checked(self, kind: str, found: re.Match[str]) -> Iterator[Finding]:
        number, digits = found[0], compact(found[0])
        if self._is_issued(digits):
            return
        if kind == "resident" and (born := _born(digits)):
            yield Finding(*found.span(), "national id", partial(self._new.resident_id, number, born))
        elif kind == "id" or (kind == "aadhaar" and verhoeff.is_valid(digits)):
            yield Finding(*found.span(), "national id", partial(self._new.shaped, "id", number))

    def _phone(self, start: int, number: str) -> Iterator[Finding]:
        kind = "" if self._is_issued(number) else "phone"
        yield Finding(start, start + len(number), kind, partial(self._new.phone, number))

    def _is_issued(self, number: str) -> bool:
        """Of any kind, since one kind's pseudonym may have another's shape."""
        plain = compact(number)
        return any(self._issued(kind, plain) for kind in ("phone", "id", "card", "customer"))

    def _ip(self, start: int, written: str) -> Iterator[Finding]:
        try:
            address = ipaddress.ip_address(written)
        except ValueError:
            return
        nobodys = address.is_loopback or address.is_unspecified or written.startswith(("255.", "0.", "224.", "ff02::"))
        if not nobodys and not self._issued("ip", str(address)):
            yield Finding(start, start + len(written), "IP address", partial(self._new.ip, address))


def emails(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each domain after an @, with what stands before it. `git@host` and `://user:password@host` are no addresses."""
    for found in _DOMAIN.finditer(text):
        local = _LOCAL.search(text[max(0, found.start() - 64) : found.start()].rpartition(" ")[2])
        signs_in = _SIGN_IN.search(text, max(0, found.start() - 140), found.start())
        if not found[1].endswith(_NOT_DOMAINS) and not signs_in and not (local and local[0] == "git"):
            yield local[0] if local else "", found


def homes(text: str) -> Iterator[re.Match[str]]:
    for found in _HOME.finditer(text):
        shared = found[1].lower() in words("shared_accounts") or found[1].isdigit()
        if not shared and _BEFORE_HOME.search(text, max(0, found.start() - 12), found.start()):
            yield found


@lru_cache(maxsize=1 << 14)
def _is_plain(run: str) -> bool:
    """Most runs of digits are dates, times and amounts."""
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d(?: \d\d)?|\d+\.\d{1,2}", run))


@lru_cache(maxsize=1 << 12)
def _iban_at_start(written: str) -> str | None:
    """With its country's length and layout. In capitals, that is enough, since people mistype the check digits."""
    for group in re.finditer(r"[A-Za-z0-9]+", written):
        number = compact(written[: group.end()])
        if len(number) >= 15:
            mended = number[:2] + iban.calc_check_digits(number) + number[4:]
            if (mended == number or written[: group.end()].isupper()) and iban.is_valid(mended, check_country=False):
                return written[: group.end()]
    return None


def _is_card(number: str) -> bool:
    digits = compact(number)
    if number.count(".") == 1 or (digits[0] == "2" and not "2200" <= digits[:4] <= "2720"):
        return False
    sized = len(digits) in {"2": (16,), "3": (14, 15, 16), "4": (13, 16, 19), "5": (16,)}.get(
        digits[0], (16, 17, 18, 19)
    )
    return sized and bool(luhn.is_valid(digits))


def _born(number: str) -> date | None:
    try:
        return date.fromisoformat(number[6:14])
    except ValueError:
        return None


def _international(run: str, *, valid: bool = False) -> str | None:
    """The longest start of the run that could be a number in its country, and a real one before any other."""
    import phonenumbers

    possible = None
    for end in reversed([found.end() for found in _DIGIT_GROUPS.finditer(run[:24])]):
        try:
            number = phonenumbers.parse(f"+{run[:end]}")
        except phonenumbers.NumberParseException:
            continue
        if len(compact(run[:end])) >= 8 and phonenumbers.is_possible_number(number):
            if phonenumbers.is_valid_number(number):
                return run[:end]
            possible = possible or run[:end]
    if valid:
        return None
    whole = run.rstrip("XxKk ()./_-")
    # Numbering plans change, and people mistype.
    return possible or (whole if 10 <= len(compact(whole)) <= 15 and whole.count(".") != 1 else None)


@lru_cache(maxsize=1 << 14)
def _keys_in(token: str) -> list[tuple[int, int]]:
    if token.islower() and not any(map(str.isdigit, token)):
        return []
    return [found.span() for found in _key_shapes().finditer(token[:8192])]


def key_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the text holds a private key, or a token in some vendor's shape."""
    for found in _PRIVATE_KEY.finditer(text) if "PRIVATE KEY" in text else ():
        start, end = found.span(1)
        if end - start > 30 and "BEGIN" in text[max(0, start - 60) : start]:
            yield start, end
    for token in _LONG_TOKEN.finditer(text):
        for start, end in _keys_in(token[0]):
            yield token.start() + start, token.start() + end


@cache
def _key_shapes() -> re.Pattern[str]:
    """detect-secrets keeps the vendors' shapes, and `_MORE_KEYS` adds those that it lacks."""
    detectors = (
        getattr(import_module(f"detect_secrets.plugins.{module}"), name) for module, name in _DETECTORS.items()
    )
    shapes = [shape.pattern for detector in detectors for shape in detector.denylist if not shape.flags & re.IGNORECASE]
    return re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join([_MORE_KEYS, *shapes])})[\w-]*", re.ASCII)

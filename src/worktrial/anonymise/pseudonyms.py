"""A stand-in for each kind of value, which keeps its shape and passes the checks that the real one passes."""

import ipaddress
import re
import string
from collections.abc import Container
from datetime import date, timedelta
from random import Random

from stdnum import iban, luhn
from stdnum.cn import ric

from worktrial.anonymise.lexicon import HAN_RUN, HANGUL, TOKEN, WORD, chinese_surname, folded, listed, words
from worktrial.anonymise.vault import Vault

_KEY_PREFIX = re.compile(r"(?:[A-Za-z]{2,7}[-_]){1,2}(?=.{16})")
_STREET_LISTS = ("street_english", "street_first", "street_french", "street_endings", "street_box", "street_parts")
_ID_PREFIX = re.compile(r"[A-Za-z]{1,12}[-_ /](?=.*\d)|[A-Za-z]{1,12}_|[A-Za-z]{1,4}(?=[\d-]+$)")
_CHINESE_PLACE = re.compile(
    r"([\u3400-\u9fff]+?)(省|市|区|县|都|府|県|町|丁目|镇|乡|村|街道|大道|大街|路|街|巷|弄|小区|大厦|花园|公寓)"
)


class Pseudonyms:
    def __init__(self, vault: Vault, real: Container[str]) -> None:
        """`real` holds the values that no pseudonym may be."""
        self._vault = vault
        self._real = real

    def name(self, word: str, role: str = "given") -> str:
        """For one word of a name, in that word's letter case."""

        def make(dice: Random, attempt: int) -> str:
            middle = "".join(dice.choice(("el", "an", "or", "is", "en", "ar", "il", "um")) for _ in range(attempt // 4))
            return dice.choice(listed(f"{role}_starts")) + middle + dice.choice(listed(f"{role}_endings"))

        return in_case_of(word, self._vault.pseudonym("name", word.lower(), make, self._real))

    def handle(self, handle: str) -> str:
        """For an account's name, or an address's part before the @."""
        places = iter(("given",))

        def part(found: re.Match[str]) -> str:
            if found[0].isdigit():
                return self.shaped("digits", found[0])
            plain = found[0].lower() in words("not_names") or len(found[0]) == 1
            return found[0] if plain else self.name(found[0], next(places, "family"))

        return TOKEN.sub(part, handle)

    def chinese_name(self, name: str) -> str:
        surname = chinese_surname(name) if len(name) > 1 else ""
        return (self.chinese_surname(surname) if surname else "") + self.chinese_given(name[len(surname) :])

    def chinese_surname(self, surname: str) -> str:
        def make(dice: Random, attempt: int) -> str:
            return "".join(dice.sample(listed("chinese_families"), 1 + (attempt > 8)))

        return self._vault.pseudonym("surname", surname, make)

    def chinese_given(self, given: str) -> str:
        def make(dice: Random, attempt: int) -> str:
            return "".join(dice.sample(listed("chinese_given"), 2 + attempt // 20))

        return given and self._vault.pseudonym("name", given, make, self._real)

    def unspaced(self, name: str) -> str:
        """For a part of a Japanese or Korean name, or a name in another script that has no capitals."""
        scripts = {
            f"[{HANGUL}]": "korean_syllables",
            "[ぁ-ヺ]": "katakana_syllables",
            HAN_RUN.pattern: "japanese_syllables",
        }
        syllables = next((its for script, its in scripts.items() if re.match(script, name)), None)
        if syllables is None:
            return self.name(name)

        def make(dice: Random, attempt: int) -> str:
            return "".join(dice.sample(listed(syllables), 2 + (len(name) > 2) + attempt // 10 % 4))

        return self._vault.pseudonym("name", name, make, self._real)

    def home(self, account: str) -> str:
        def make(dice: Random, attempt: int) -> str:
            drawn = HAN_RUN.sub(lambda found: self.chinese_name(found[0]), self.handle(account))
            return _invented(dice, attempt).lower() if attempt else drawn

        return self._vault.pseudonym("home", account, make)

    def email(self, local: str, mark: str, domain: str) -> str:
        return self.handle(local.lower()) + mark + self.domain(domain)

    def domain(self, domain: str) -> str:
        return self._vault.pseudonym("domain", domain.lower(), lambda dice, n: f"{_invented(dice, n).lower()}.example")

    def term(self, term: str) -> str:
        def make(dice: Random, attempt: int) -> str:
            if HAN_RUN.search(term):
                return "".join(dice.sample(listed("chinese_given"), 3))
            return _invented(dice, attempt)

        drawn = self._vault.pseudonym("term", re.sub(r"[\s_-]+", "", term.lower()), make, self._real)
        return drawn.lower() if term.islower() else drawn

    def street(self, street: str) -> str:
        def make(dice: Random, attempt: int) -> str:
            text = _CHINESE_PLACE.sub(lambda m: "".join(dice.sample(listed("chinese_given"), 2)) + m[2], street)
            if text == street:
                text = HAN_RUN.sub(lambda m: "".join(dice.sample(listed("chinese_given"), 3)), text)
            text = re.sub(f"[{HANGUL}]+(?=[로길])", lambda m: "".join(dice.sample(listed("korean_syllables"), 2)), text)
            text = WORD.sub(lambda m: _street_word(dice, m[0]), text)
            return re.sub(r"\d+", lambda m: _shuffled(dice, m[0] + "0" * (attempt // 20)), text)

        return self._vault.pseudonym("street", street.lower(), make, self._real)

    def birthday(self, day: date) -> date:
        """In the same year while there is room, so that an age stays about right."""

        def make(dice: Random, attempt: int) -> str:
            year = day.year - (attempt > 30) * dice.randrange(3)
            return (date(year, 1, 1) + timedelta(dice.randrange(365))).isoformat()

        return date.fromisoformat(self._vault.pseudonym("birthday", day.isoformat(), make, self._real))

    def shaped(self, kind: str, value: str) -> str:
        """Digits for digits and letters for letters, whatever stands between them."""
        drawn = self._vault.pseudonym(kind, compact(value), lambda dice, _: _shuffled(dice, compact(value)), self._real)
        return laid_over(value, drawn.lower() if value.islower() else drawn)

    def customer(self, code: str) -> str:
        """A prefix such as `CUS-` stays, since tools check for it. A crowded range of numbers gains a digit."""
        prefix = code.removesuffix(without_prefix(code))
        real = compact(code[len(prefix) :])
        letters = "ABCDEF" if re.fullmatch("[0-9A-F]+", real) else string.ascii_uppercase

        def make(dice: Random, attempt: int) -> str:
            drawn = _shuffled(dice, real + "0" * (attempt // 12), letters)
            return real if (prefix + drawn).lower() in self._real else drawn

        drawn = self._vault.pseudonym("customer", real, make, self._real)
        new = laid_over(code[len(prefix) :], drawn) + drawn[len(real) :]
        return prefix + (new.lower() if code[len(prefix) :].islower() else new)

    def short_date(self, written: str) -> str:
        """One with no century, or in a Japanese era. Its day and month are drawn from those that every reading allows."""

        def make(dice: Random, _: int) -> str:
            if written.isdigit():
                return _shuffled(dice, written)
            text = re.sub(
                "[一二三四五六七八九十]+(?=[月日号號]|$)", lambda _: dice.choice("一二三四五六七八九十"), written
            )
            text = re.sub(r"(?<=\d)(?:st|nd|rd|th|er)", "", text)
            day_or_month = r"(?<!\d)\d\d?(?![\d年]|$)|(?<=[A-Za-z月] )\d\d?$|(?<=月)\d+"
            return re.sub(day_or_month, lambda m: f"{dice.randint(1, 12):0{len(m[0])}}", text)

        return self._vault.pseudonym("birthday", written, make, self._real)

    def phone(self, number: str) -> str:
        """Only the last seven digits change, so the number stays the same with or without its country and area."""
        digits = compact(number)
        new = digits[:-7] + self._vault.pseudonym("subscriber", digits[-7:], _subscriber)
        return laid_over(number, self._vault.pseudonym("phone", digits, lambda *_: new))

    def card(self, number: str) -> str:
        """The network's two digits and the last four stay, since people name a card by them."""
        digits = compact(number)

        def make(dice: Random, _: int) -> str:
            start = digits[:2] + _shuffled(dice, digits[2:-5])
            return next(filter(luhn.is_valid, (start + digit + digits[-4:] for digit in string.digits)))

        return laid_over(number, self._vault.pseudonym("card", digits, make))

    def iban(self, number: str) -> str:
        def make(dice: Random, _: int) -> str:
            account = _shuffled(dice, compact(number)[4:])
            return f"{number[:2].upper()}{iban.calc_check_digits(f'{number[:2].upper()}00{account}')}{account}"

        drawn = self._vault.pseudonym("iban", compact(number), make)
        return laid_over(number, drawn.lower() if number.islower() else drawn)

    def resident_id(self, number: str, born: date) -> str:
        def make(dice: Random, _: int) -> str:
            start = f"110105{self.birthday(born):%Y%m%d}{dice.randrange(1000):03}"
            return f"{start}{ric.calc_check_digit(start + '0')}"

        return self._vault.pseudonym("id", number.upper(), make)

    def ip(self, address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> str:
        """From ranges that lead to nobody."""

        def make(dice: Random, _: int) -> str:
            if address.version == 6:
                return f"2001:db8::{dice.randrange(1, 1 << 16):x}:{dice.randrange(1, 1 << 16):x}"
            start = f"10.{dice.randrange(256)}" if address.is_private else f"198.{dice.choice((18, 19))}"
            return f"{start}.{dice.randrange(256)}.{dice.randrange(1, 255)}"

        return self._vault.pseudonym("ip", str(address), make)

    def secret(self, secret: str) -> str:
        """A long one says EXAMPLE, so that nobody takes it for a live key."""

        def make(dice: Random, _: int) -> str:
            prefix = found[0] if (found := _KEY_PREFIX.match(secret)) else ""
            if secret.isdigit():
                return _shuffled(dice, secret)
            mark = "EXAMPLE" if len(secret) >= 20 else ""
            size = max(6, min(len(secret), 80) - len(prefix) - len(mark))
            return prefix + mark + "".join(dice.choices(string.ascii_letters + string.digits, k=size))

        # The ledger must not become a list of live keys.
        return self._vault.pseudonym("secret", f"{self._vault.dice(secret).getrandbits(128):x}", make)


def without_prefix(code: str) -> str:
    return code[found.end() :] if (found := _ID_PREFIX.match(code)) else code


def compact(value: str) -> str:
    return "".join(filter(str.isalnum, value)).upper()


def laid_over(written: str, characters: str) -> str:
    """The new characters, with the spaces and marks of the old."""
    supply = iter(characters)
    return re.sub(r"[^\W_]", lambda _: next(supply), written)


def in_case_of(model: str, word: str) -> str:
    if model.islower():
        return word.lower()
    return word.upper() if model.isupper() and len(model) > 1 else word


def is_invented_word(word: str) -> bool:
    """Such as stands in the pseudonym of a street or a term."""
    return word.startswith(listed("given_starts")) and any(ending in word[2:] for ending in listed("family_endings"))


def _invented(dice: Random, attempt: int) -> str:
    middle = "".join(dice.choice(listed("family_endings")) for _ in range(attempt // 4))
    return dice.choice(listed("given_starts")) + middle + dice.choice(listed("family_endings"))


def _street_word(dice: Random, word: str) -> str:
    """What says that it is a street stays."""
    plain = folded(word)
    if len(word) < 3 or any(plain in words(name) for name in _STREET_LISTS):
        return word
    ending = next((ending for ending in listed("street_endings") if plain.endswith(ending)), "")
    return _invented(dice, 0) + word[len(word) - len(ending) :]


def _subscriber(dice: Random, _: int) -> str:
    return str(dice.randrange(2_000_000, 10_000_000))


def _shuffled(dice: Random, value: str, letters: str = "ABCEGHJKLMNPRSTWXYZ") -> str:
    """No leading zero appears, since the value may stand as a JSON number."""
    drawn = ""
    for character in value:
        drawn += dice.choice(string.digits if character.isdigit() else letters)
    return dice.choice("123456789") + drawn[1:] if drawn[:1] == "0" else drawn

"""Passwords, pass phrases, cookies and the secrets in connection strings and commands."""

import re
from collections.abc import Iterator

from worktrial.anonymise.lexicon import HAN, HAN_RUN, HUMP, KANA, LETTER, UNSPACED_RUN, WORD, folded, words
from worktrial.anonymise.vocabulary import english, is_function_word, traits

_IN_SYNTAX = (
    ("://", r"://[^\s:/@\"]*:([^\s/\"]{3,100})@"),
    ("@tcp(", r"\w:([^\s:\"]{3,100})@tcp\("),
    ("jdbc:", r"jdbc:oracle:\w+:\w+/([^\s\"]{3,100})@"),
    ("earer ", r"[Bb]earer ([\w.~+/=-]{12,})"),
    ("Basic ", r"Basic ((?![A-Za-z][a-z]+\b)[A-Za-z0-9+/]{12,}=*)"),
    ("curl ", r" (?:-u ?|--user[ =])[\"']?[^\s:]+:([^\s\"']{3,100})"),
    ("mysql", r"mysql\w* (?:[^\n|;]{0,120} )?-p[\"']?([^\s\"']{3,100})"),
    ("sshpass ", r"sshpass -p ?[\"']?([^\s\"']{3,100})"),
    ("redis-cli ", r"redis-cli (?:[^\n|;]{0,120} )?-a [\"']?([^\s\"']{3,100})"),
    ("IDENTIFIED ", r"IDENTIFIED (?:WITH \w+ )?BY [\"']([^\n\"']{3,100})"),
    ("</", r"(?i)<(?:\w+:)?\w*(?:password|passphrase|secret|apikey)>([^<\n]{3,100})</"),
    ("=", r"(?i)(?:pwd|password|passwd|secret|accountkey|accesskey) ?= ?\{([^{}\n]*[;\d ][^{}\n]*)\}(?=;|\s|$)"),
    ("=", r"(?i)(?:;\s?(?:pwd|password) ?= ?|[?&](?:pwd|pass|password|sig|key|apikey)=)([^\s;&\"'{]{3,200})"),
    ("=", r"\b[A-Z_]*(?:PASSWORD|PASSWD|_PASS|PWD|SECRET|TOKEN|(?:API|ACCESS|SECRET)_?KEY)=([^\s;&\"'{]{4,200})"),
    ("=", r"(?i)\b(?:host|server|user|uid|dbname)=\S+ (?:\w+=\S+ )*password=([^\s;&\"'{]{3,200})(?<![,)])(?!\S)"),
)
_SYNTAXES = [(mark, re.compile(pattern)) for mark, pattern in _IN_SYNTAX]
_COOKIE_HEADER = re.compile(
    r"(?i)(?:cookies?(?:(?: [^\W\d]+){1,5}(?= [\w.$-]+=[^\s;]*\d))?\\?[\"']? ?[:=]?|curl .{0,200} -b) ?\\?[\"'`]?((?:[\w.$-]+=[^\s;]*(?:; ?)?)+)"
)
_COOKIE_PAIR = re.compile(r"([\w.$-]+)=\\?\"?([!#-&*-+\--:<-\[\]-_a-~]{6,})")
_SESSION_PAIR = re.compile(
    r"(?i)(?:(?:sess(?:ione?|ao)?|sesion|sitzung)(?:[_.-]?(?:id|key))?|(?<![a-z])s?sid|[cx]srf\w*|auth(?:[_-]?(?:key|token|id))?|jwt|remember_?me|token(?:[_-]?id)?)=([\w.:+/=-]{8,})"
)
_COOKIE_ATTRIBUTES = frozenset(("path", "domain", "expires", "max-age", "samesite", "priority", "lang", "locale", "tz"))
_QUOTED = re.compile(
    r"\\?(?:\"|(?<!\w)'|[`“„‘「『]|« ?)(?! )([^\n\"`“”«»「」『』]{3,200}?) ?\\?(?:[\"`”“»」』]|['’](?!\w))"
)
_PIECE = re.compile(rf"(?:(?![\"'`\\])[!-~{LETTER}€£§¡])+")
_MARK = re.compile(r"(?:=>|[:=]|は|が|を|是|为|為|成|了|[은는]|[—–]| -)[ *]*$")
_CODE_LIKE = re.compile(
    r"\$[A-Z_]+$|\$[{(]|\$[a-z_]+$|[<{%*(\[:=/]|[\w.]+[(\[<](?!\w*\d)|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|[A-Z]+(?:_[A-Z]+)+$"
    r"|(?i:your|xxx|https?:)|\.\.\.|\.\w+\(|[\w-]+[-_](?:\.\.\.|…)?$|[A-Z]:\\|~/|\./"
)
_SOMETHING_ELSE = re.compile(
    r".*\w@[\w-]+\.[A-Za-z]{2}|[\d/.:-]+(?:T[\d:.]+Z?)?$|[A-Z]{1,5}-?\d+$|\d+(?:st|nd|rd|th|h|[ap]m|x)$|\d+-\w+$|\w+="
)
_PHRASE = re.compile(rf"[{LETTER}\d]+(?: [{LETTER}\d]+(?:['’-][{LETTER}\d]+)*){{1,23}}")
_RUN_TOGETHER = re.compile(r"^ ((?:[A-Z][a-z]{2,}){3,})(?![\w(])")
_CHANGES = re.compile(r"(?i)\b(?:chang|cambi|(?:re)?set\b|updated|geändert)")
_PARTICIPLE = re.compile(r"(?i)(?:.{3,}(?:ed|ing|ly|ble|[ai]d[oa]|ée?|ment)|ge.{3,}(?:t|en))$")
_UNSPACED_LEAD = re.compile(r"[^\s，。、]{0,6}?(?:[:=はを是为為]|[改换設设]成了?) ?")
_UNSPACED_CLAUSE = re.compile(
    rf"{_UNSPACED_LEAD.pattern}([{HAN}{KANA}][{HAN}{KANA}\d・ -]{{3,29}}?)"
    r"(?=です|でした|のまま|に(?:変更|変え|設定|し[たてま])|で(?:[、合お]|ログイン)|だ(?:[よねとがそ。、]|った|$)|って|[，。、,;；!?？\n(]|$)"
)
_SAID_UNSPACED = re.compile(
    r"什么|什麼|多少|[哪吗嗎呢您你错錯]|不[是对能了]|^不|的$|过期|默认|初始|[密号]码|生日|[位个]数|忘|ませ|ます|まし|ない|わか|ください|こちら|どこ|リセット|ロック|メール"
)
_CLAUSE_ENDS = re.compile(r" *(?:$|[\n.,;!?)。，、]|[—–-] )")
_SENTENCE_ENDS = re.compile(r"[.!?]\s|[\n。]")
_ADJECTIVE = re.compile(r".*(?:ed|ing|ly|ble|ive|ful|less|ous|ad[oa]|id[oa]|lich|ig|ee)$")
_RANDOM_AFTER = re.compile(
    rf"^:?(?: [{LETTER}'’]+){{0,5}}:? ((?![0-9a-f]{{8}}-)(?=(?:[\w-]*?[A-Za-z]\d){{3}})[\w-]{{16,}})(?![\w=/-]|\.\w)"
)
_SURELY_A_PASSWORD = re.compile(
    r"(?<!\S)[A-Z][A-Za-z]{3,}(?:[!$%*]\d{2,4}[A-Za-z]*|\d{2,4}[!$%*#][A-Za-z\d]+)(?=[.,;]?(?:\s|$))"
)
"""Nothing else has such a mark between a word and its digits, so it needs no label."""
_REACH = 160


def in_syntax(text: str) -> Iterator[str]:
    """What a URL, a header, a command or a connection string marks as secret."""
    for mark, pattern in _SYNTAXES:
        if mark in text:
            yield from filter(is_secret, map(_trimmed, pattern.findall(text)))
    yield from _SURELY_A_PASSWORD.findall(text)
    if "=" in text:
        for header in _COOKIE_HEADER.findall(text):
            yield from cookies(header)
        yield from filter(_has_digit, map(_trimmed, _SESSION_PAIR.findall(text)))


def cookies(header: str) -> Iterator[str]:
    for name, value in _COOKIE_PAIR.findall(header):
        if name.lower() not in _COOKIE_ATTRIBUTES and is_secret(value) and (len(value) >= 8 or _has_digit(value)):
            yield _trimmed(value)


def is_secret(value: str) -> bool:
    """Of a value that is marked as one. Code and forms name a password far more often than they hold one."""
    if len(value) < 3 or _CODE_LIKE.match(value) or folded(value) in words("no_secret") | words("label_secret"):
        return False
    if _has_digit(value) and " " not in value:
        return True
    # `The password to use.` describes one.
    parts = WORD.findall(folded(value))
    speaks_of_it = not words("label_secret").isdisjoint(parts) or "passphrase" in parts
    return not speaks_of_it and not (value[0].isupper() and value.endswith(".") and " " in value)


def after_label(text: str, start: int, end: int, *, phrase: bool) -> Iterator[str]:
    """The secret that the label at this span introduces, and anything near it that can only be a password."""
    label = folded(text[start:end])
    # These are everyday words too, so they need more than nearness.
    loose = label in ("pass", "secret", "token", "pin", "clave", "parola", "nip")
    if label in words("label_key"):
        yield from _RANDOM_AFTER.findall(text[end : end + _REACH])[:1]
        return
    if WORD.match(text[end + 1 : end + 2]) and text[end] in "_-":
        return
    at = end + len(text[end : end + 2]) - len(text[end : end + 2].lstrip("\\\"'`"))
    in_words = not loose or label == "clave"
    if value := _introduced(text, at, phrase=phrase, loose=loose, in_words=in_words) or _unspaced(text, at, phrase):
        counts = label in ("pass", "secret", "token") and value.isdigit() and not _MARK.match(text[at : at + 2].strip())
        if not counts:
            yield value
    elif label not in ("pass", "secret", "token", "pin"):
        near = _PIECE.finditer(text, max(0, start - _REACH // 2), end + _REACH)
        whole = (found[0] for found in near if text[max(0, found.start() - 1) : found.start()] in ("", " ", '"'))
        yield from filter(_is_strong, map(_trimmed, whole))
        earlier = _SENTENCE_ENDS.split(text[max(0, start - _REACH // 4) : start])[-1].partition(" ")[2]
        later = _SENTENCE_ENDS.split(text[end : end + _REACH // 2])[0]
        yield from filter(_is_word_with_digits, map(_trimmed, _PIECE.findall(f"{earlier} {later}")))
        yield from _RUN_TOGETHER.findall(later)


def _introduced(text: str, at: int, *, phrase: bool, loose: bool, in_words: bool) -> str | None:
    for place, piece in enumerate(_PIECE.finditer(text, at, at + _REACH)):
        start = piece.start() + len(piece[0]) - len(piece[0].lstrip(":=>*"))
        gap = text[at:start]
        if place > (5 if loose else 8) or len(gap) > 70 or _SENTENCE_ENDS.search(gap.rstrip()):
            break
        if start == piece.end():
            continue
        lead = gap.rstrip(" \\\"'`“„«‘「『")
        joint = _joint(lead)
        quoted = _QUOTED.search(text, at + len(lead), at + len(lead) + 210) if lead != gap.rstrip() else None
        direct = len(lead.split()) <= 1 and "," not in lead
        if quoted and quoted.start(1) <= start and joint and not (loose and joint == "none"):
            is_key = text[quoted.end() : quoted.end() + 1] == ":"
            plausible = direct or phrase or not loose or _has_digit(quoted[1])
            return quoted[1] if plausible and not is_key and is_secret(quoted[1]) else None
        value = _trimmed(text[start : piece.end()])
        if gap.endswith("="):
            value = re.split(r";|&(?=\w+=)|,(?=\w+=)", value)[0]
        if joint and _is_coded(value, joint=joint, direct=direct):
            return value
        is_changed = joint == "change" and _CHANGES.search(text, max(0, at - 40), start)
        is_stated = joint in ("mark", "verb") or is_changed or (phrase and lead == ",")
        spelt = _in_words(text, start, phrase=phrase) if in_words and is_stated and not lead.endswith("=") else None
        if spelt and not traits(folded(spelt)).thing:
            return spelt
        chosen = value in english().passwords and value not in words("everyday") and len(value) > 6
        if (
            joint == "none"
            and not loose
            and chosen
            and is_secret(value)
            and _CLAUSE_ENDS.match(text, start + len(value))
        ):
            return value
    return None


def _unspaced(text: str, at: int, phrase: bool) -> str | None:
    """One in Chinese or Japanese letters stands in quotes, or else runs to the end of its clause."""
    quoted = _QUOTED.search(text, at, at + 60)
    if quoted and UNSPACED_RUN.search(quoted[1]) and _UNSPACED_LEAD.fullmatch(text[at : quoted.start()].strip() or ":"):
        return quoted[1]
    found = _UNSPACED_CLAUSE.match(text, at)
    if not found or _SAID_UNSPACED.search(found[1]):
        return None
    # What Japanese says of a password has kanji.
    is_japanese_statement = not phrase and re.search("[ぁ-ん]", text[at : found.end()]) and HAN_RUN.search(found[1])
    return None if is_japanese_statement else found[1]


def _joint(lead: str) -> str | None:
    """How the words after a label lead up to a value."""
    if not lead.replace("*", "").strip():
        return "none"
    if _MARK.search(lead):
        return "mark"
    last = folded(lead.split()[-1])
    if last in words("joins_value"):
        return "change" if last == "to" else "verb"
    return "change" if last in words("joins_new_value") else None


def _is_coded(value: str, *, joint: str, direct: bool) -> bool:
    """Whether a single piece has the digits or marks of a password."""
    if not is_secret(value):
        return False
    if value.isdigit():
        return len(value) >= 4 - (direct and joint != "change") and (direct or joint != "change")
    if _SOMETHING_ELSE.match(value):
        return direct and joint in ("mark", "verb") and bool(re.fullmatch(r"[A-Z]+-?\d{4,}|[\d-]{7,}|\w+=+", value))
    marked = re.search(r"\d|[!@#$%^&*?+]\w|\w[@#$%^&*+]", value)
    random = len(value) >= 20 and len(HUMP.findall(value)) * 3 > len(value) and "_" not in value
    return len(value) >= 5 and bool(marked or random)


def _in_words(text: str, start: int, *, phrase: bool) -> str | None:
    """`correct horse battery staple`, `blue-river-stone` or `sunflower`, and not `no longer valid`."""
    if several := _PHRASE.match(text, start):
        # In a Chinese or Japanese sentence, Latin words are not part of the sentence.
        if UNSPACED_RUN.search(text[max(0, start - 2) : start]):
            return several[0]
        if clause := _as_clause(several[0].split(), phrase=phrase, is_shown=phrase and text.endswith(": ", 0, start)):
            return clause
    piece = _PIECE.match(text, start)
    word = _trimmed(piece[0]).rstrip("!?") if piece else ""
    if len(word) < 6 or not is_secret(word) or _SOMETHING_ELSE.match(word):
        return None
    if len(re.findall(r"[-_.]|[a-z][A-Z]", word)) >= 2:
        return word
    ends = _CLAUSE_ENDS.match(text, start + len(word))
    plain = folded(word)
    chosen = plain in english().passwords or (plain not in english().ranks and not _ADJECTIVE.match(plain))
    return word if ends and chosen and word.isalpha() and not is_function_word(plain) else None


def _as_clause(parts: list[str], *, phrase: bool, is_shown: bool) -> str | None:
    """All that follows the label is the secret, up to the clause's end, unless it reads as a remark about one.

    `is_shown` is for a pass phrase after a colon, which may be any sentence.
    """
    plain = list(map(folded, parts))
    size = next((n for n, word in enumerate(plain) if n > 2 and word in words("ends_phrase")), len(plain))
    plain = plain[:size]
    small = [is_function_word(word) or word in words("small_it") | words("small_pt") for word in plain]
    telling = [word for word, is_small in zip(plain, small, strict=True) if not is_small]
    is_stated = [word in words("no_secret") or word in words("said_of_secret") for word in plain]
    if is_shown and len(telling) > 2 and words("no_secret").isdisjoint(telling):
        return " ".join(parts[:size])
    if len(telling) < 3 - (phrase or len(parts) > 2) or (small[0] and plain[0] not in words("opens_phrase")):
        return None
    if not phrase and (plain[0] == "the" or parts[0].endswith(("ed", "ing"))):
        return None
    if phrase and not any(small):
        is_remark = sum(is_stated) * 2 >= size
    elif phrase or not any(small):
        is_remark = any(is_stated[:2]) or sum(is_stated) > 1 or (small[1] and bool(_PARTICIPLE.match(parts[0])))
    else:
        is_command = plain[1] in words("opens_phrase") or plain[1] == "your"
        is_remark = any(is_stated) or is_command or size < 4 or bool(_PARTICIPLE.match(parts[0]))
    return None if is_remark else " ".join(parts[:size])


def _is_word_with_digits(piece: str) -> bool:
    """`tulip77garden`, and not `Office365` or `base64`."""
    found = re.fullmatch(rf"\d*([{LETTER}]{{4,}})(?:[-_.][{LETTER}]+)*[-_.]?\d+(?:[-_.]?[{LETTER}\d])*[!#$*?]*", piece)
    return bool(found and len(piece) >= 8 and not piece.isupper() and not traits(folded(found[1])).thing)


def _is_strong(piece: str) -> bool:
    if len(piece) < 8 or _SOMETHING_ELSE.match(piece) or not is_secret(piece) or "/" in piece:
        return False
    if (word := re.fullmatch(rf"([{LETTER}]{{4,}})[!#$*_.]?\d{{2,4}}[!#$*]?", piece)) and not piece.isupper():
        is_marked = word[1].istitle() or not piece.replace("_", "").isalnum()
        return is_marked and not traits(folded(word[1])).thing
    mixed = _has_digit(piece) and piece != piece.lower() and piece != piece.upper()
    return mixed and bool(re.search(r"[!@#$%^&*+]|\d[A-Za-z]+\d|[a-z]-[A-Z]|[a-z](?:19|20)\d\d$", piece))


def _has_digit(value: str) -> bool:
    return any(map(str.isdigit, value))


def _trimmed(value: str) -> str:
    value = value.rstrip(".,;:").removesuffix("**")
    return value[:-1] if value.endswith(")") and "(" not in value else value

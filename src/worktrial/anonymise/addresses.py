"""Street addresses, as each part of the world writes them. The town stays where it can be told from the street."""

import re
from collections.abc import Iterator, Set
from functools import cache
from itertools import accumulate

from worktrial.anonymise.lexicon import HAN, HANGUL, LETTER, LOWER, WORD, folded, listed, one_of, words
from worktrial.anonymise.vocabulary import is_function_word, traits

_CAPITAL = "A-ZÀ-ÖØ-ÞĄĆČĎĐĚİŁŃŐŘŚŞŠŹŻŽА-Я"
_NAME = rf"[{_CAPITAL}][{LETTER}'’-]*\.?"
_ANY = rf"[{LETTER}][{LETTER}'’-]*\.?"
_OPENS = rf"(?<![{LETTER}0-9_$€£/-])(?<!\d[.,:])"
_ENDS = rf"(?![{LETTER}0-9])"
_HOUSE = (
    rf"\d{{1,5}}(?:(?:/?[A-Za-z]| [A-Za-z](?! [a-z]))(?![{LETTER}'’]))?(?: ?[-/] ?\d{{1,4}}[A-Za-z]?){{0,2}}"
    rf"(?![{LETTER}0-9%]|[.,:]\d)"
)
_NUMBERED = rf",? (?:(?i:n[.º°o]{{0,2}}|nr\.?|nro\.?|n[uú]m\.?|n[uú]mero|no:|д\.|дом|#) ?)?{_HOUSE}"
_LINK = (
    r"(?:de|del|la|las|los|el|y|da|do|das|dos|di|della|dei|degli|delle|du|des|le|les|van|der|den|d['’]|l['’]|dell['’])"
)
_TITLE = rf"(?:{_LINK} ?){{0,2}}(?:{_NAME}|\d{{1,2}}(?= de | [A-Z]))(?: (?:{_LINK} ?){{0,2}}{_NAME}){{0,4}}"
_AFTER_PREPOSITION = r"(?i:(?<=\b(?:in|en|na|no|di|la|el|al|es) )|(?<=\bpra )|(?<=\bpara )|(?<=\b[aeèé] )|(?<=[:,] ))"
_FLAT = re.compile(
    r"\.?[,-]? ?(?:- )?((?i:suite|ste|apto?|apartment|apartamento|appartement|appt?|unit|flat|floor|piso|planta|puerta|depto|dpto"
    r"|departamento|int|interior|interno|oficina|local|bloco|sala|casa|torre|scala|b[aâ]t|b[aâ]timent|escalier|[eé]tage|top|whg"
    r"|wohnung|haus|zimmer|room|rm|building|bldg|block|lot|porte|entrée|bloque|portal|esc|escalera|manzana|mz|lote|of|m|lok|кв|daire)\.? ?#?(?:\d+[A-Za-zº°]?(?:[/-]\d+)?|[A-Z]-?\d*)(?![\w'])|#\d\w*|\d{1,2}\.?[ºª°] ?(?:[A-Z]\b|\d[ºª]?|(?i:izq|dcha|der)\w*|andar)?"
    r"|\d{1,2}\. ?(?:OG|Stock|Etage|Obergeschoss)|\d{1,2}(?:st|nd|rd|th) [Ff]loor|\d{1,2}(?:e|er|ème) étage|\d[A-Z]\b|\d[a-d]\b|(?:Col\.|Colonia) [^\W\d]+(?: [A-Z][^\W\d]+){0,2})"
)
_NAMED_FLAT = re.compile(r"(?:Suite|Ste|Apt|Apartment|Unit|Flat|Floor)\.? #?\d\w*$")
_POSTCODE = re.compile(
    r"[^\d\n\"]{1,40}?(?<![\w#$€£-])(\d{5}(?:-\d{3,4})?|\d{4}-\d{3}|\d\d-\d{3}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"
    r"|[A-Z]\d{4}[A-Z]{3}|\d{4} ?[A-Z]{2}(?= [A-Z])|(?<=, )\d{4}(?= [A-Z])|(?<=, )\d{3} \d\d(?= [A-Z])|(?<=[A-Z]{2} )\d{4}|\d{6})(?![\w-])"
)
_BEFORE_TOWN = re.compile(
    rf"{_OPENS}((?:{_NAME} (?:{_LINK} )?){{1,3}}{_HOUSE})(?=,? (?:in )?(?:[A-Z]{{1,2}}-)?\d{{4,5}}(?: ?[A-Z]{{2}})? [{_CAPITAL}])"
)
_HAS_TOWN = re.compile(rf"\d[a-z]?,? (?:in )?(?:[A-Z]{{1,2}}-)?\d{{4,5}}(?: ?[A-Z]{{2}})? [{_CAPITAL}]")
_MAYBE_STREET = re.compile(
    rf"{_OPENS}(?:(\d{{1,5}}(?: ?(?:bis|ter)|[A-Za-z])?,? {_NAME}(?: (?:{_LINK} ?){{0,2}}{_NAME}){{0,3}}(?<!\.))"
    rf"|({_NAME}(?: (?:{_LINK} ?){{0,2}}{_NAME}){{0,3}}{_NUMBERED}))"
)
_BESIDE_CAPITAL = re.compile(rf"\d(?:(?<=[{LOWER}.,#º°] \d)\d{{0,4}}(?![\d:])|[a-z]?,? [{_CAPITAL}][{LOWER}])")
_AFTER_ITS_PREPOSITION = re.compile(r"(?:\b(?:at|to|is|not|in|an|am|im|der|en|es|au|est|adresse|address)|:) $")
_FLAT_BEFORE = re.compile(r"(?i:unit|flat|apt|apartment|suite)\.? [\w/]{1,4},? $")
_THEN_TOWN = re.compile(rf"(?:,|,? (?:in|en|à)) (?:\d{{4,5}} )?([{_CAPITAL}][{LETTER}-]+)")
_BLOCK = r"[\d一二三四五六七八九十]+"
_CHINESE = re.compile(
    rf"[{HAN}]{{2,24}}(?:路|街|大道|道|巷|弄|胡同|村|小区|花园|大厦|公寓|苑)(?:{_BLOCK}[段巷弄])* ?[A-Za-z甲乙丙]?{_BLOCK} ?[号號座栋幢]"
    rf"(?:[楼院]?[{HAN}A-Z]{{0,10}}?[A-Z\d-]+(?:号楼|单元|[栋幢楼樓层室号座门房户]))*(?:楼)?(?:之{_BLOCK}|[院楼]?\d+(?:-\d+)+|\d{{3,4}}(?!\d))?"
)
_AFTER_UNSPACED_CUE = re.compile(
    rf"(?:地址|住址|住所|寄到|送到|寄往|送至|寄至|住在|我住|搬到|届け先|送付先|配送先|転居先)(?:改[成为]|[是为は:] ?)?"
    rf"([{HAN}ァ-ヶー]{{3,24}}\d+(?:[-号號楼樓栋幢座弄巷番丁][{HAN}ァ-ヶーA-Z\d-]{{0,30}})(?:(?<=\d)|(?<=[号號室楼樓层])))"
)
_JAPANESE = re.compile(
    rf"[{HAN}ぁ-んァ-ヶ]{{0,12}}?[{HAN}]{{0,8}}[市区町村郡][{HAN}々ァ-ヶー]{{0,10}}(?:[ぁ-ん]{{0,3}}[のがヶノ][{HAN}]{{1,3}}|[ぁ-ん]{{3,6}})? ?"
    rf"(?:{_BLOCK}条[東西南北])?(?:{_BLOCK}丁目 ?(?:\d+(?:番地?|-)?){{0,2}}(?:{_BLOCK}番地?)?(?:{_BLOCK}号|\d*号?)|\d+(?:-\d+){{1,3}}|\d+番地?\d*号?)"
    rf"(?: ?[{HAN}ァ-ヶーA-Za-z]{{0,16}} ?\d+(?:号室|号|階|F)| ?[{HAN}ァ-ヶーA-Za-z]{{2,16}} ?[A-Z]?-?\d{{3,4}}(?![\d-]))?"
)
_KOREAN = re.compile(
    rf"[{HANGUL}\d]{{2,12}}(?:대로|로|길)(?: ?\d+번?길)? \d+(?:-\d+)?(?![\d개명원일월시분년번])(?:,? \d+[동층호])*"
)
_TOWN = re.compile(
    rf"^(?:東京都|北海道|[{HAN}]{{2,3}}[省府県])?(?:[{HAN}]{{2,4}}市|[{HAN}]{{2}}(?=[{HAN}]{{2}}区))?(?=\D{{2}})"
)
_BEFORE_CHINESE = re.compile(r".*(?:地址|住址|寄到|送到|寄往|送至|寄至|住在|位于|改成|改为|搬到|[在是为到])")
_BEFORE_JAPANESE = re.compile(r".*?(?:住所|[はをにがでらの])(?=[^ぁ-ん]*[都道府県市区郡])")


def addresses_in(text: str, tokens: Set[str]) -> Iterator[list[tuple[str, str]]]:
    """Each address as its parts, the street first: ("street", …) or ("postcode", …). `tokens` holds the folded words."""
    if not any(map(str.isdigit, tokens)) and "丁目" not in text:
        return
    shapes = [shape for gate, shape in _shapes() if not gate.isdisjoint(tokens)]
    endings = listed("street_endings")
    if any(token.endswith(endings) for token in tokens):
        shapes.append(_compound())
    if _HAS_TOWN.search(text):
        shapes.append(_BEFORE_TOWN)
    spans = [found.span(1) for shape in shapes for found in shape.finditer(text)]
    if text[1:].islower() and not (words("street_near") | {"at"}).isdisjoint(tokens):
        # Somebody who types no capitals has the same streets.
        capitalised = WORD.sub(_with_capital, text)
        found = (match.span(1) for shape in shapes for match in shape.finditer(capitalised))
        spans += [span for span in found if _AFTER_ITS_PREPOSITION.search(text, max(0, span[0] - 12), span[0])]
    ends: set[int] = set()
    for start, end in (*spans, *_by_company(text, tokens, spans)):
        if end not in ends and (street := _without_opening(text[start:end])):
            ends.add(end)
            rest = [(kind, text[first:last]) for kind, first, last in after_street(text, end)]
            # A flat such as `3B` is personal only beside its street.
            yield [("street", street), *(part for part in rest if part[0] == "postcode" or _NAMED_FLAT.match(part[1]))]
    if not text.isascii():
        yield from _east_asian(text)


def _with_capital(word: re.Match[str]) -> str:
    capitalised = word[0].capitalize()
    return word[0] if is_function_word(word[0]) or len(capitalised) != len(word[0]) else capitalised


def _by_company(text: str, tokens: Set[str], taken: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Many streets have no word for a street. Capitalised words with a number are one after a cue or before a town."""
    has_cue = not words("street_near").isdisjoint(tokens)
    lines = text.split("\n") if has_cue or not words("places").isdisjoint(tokens) else []
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    likely = [(at, at + len(line)) for at, line in zip(starts, lines, strict=False) if _BESIDE_CAPITAL.search(line)]
    for found in (found for span in likely for found in _MAYBE_STREET.finditer(text, *span)):
        start, end = found.span()
        named = WORD.findall(folded(found[0]))
        is_other = not words("products").isdisjoint(named) or not words("calendar").isdisjoint(named)
        if (
            is_other
            or re.search(r"^\d{4,5} \S+$|(?:19|20)\d\d\b|[A-Z]{2}", found[0])
            or any(a < end and start < b for a, b in taken)
        ):
            continue
        rest = list(after_street(text, end))
        flat = _FLAT_BEFORE.search(text, max(0, start - 20), start)
        town = _THEN_TOWN.match(text, max((last for kind, _, last in rest if kind == "street"), default=end))
        lead = WORD.findall(folded(re.split(r"[.!?] |\n", text[max(0, start - 60) : start])[-1]))
        signs = [
            not words("street_near").isdisjoint(lead),
            bool(lead) and lead[-1] in words("street_prepositions"),
            2 * bool(rest or flat),
            town is not None and folded(town[1]) in words("places"),
            len(named) > 1 or not any(traits(named[0], language).everyday for language in ("en", "de")),
        ]
        if sum(signs) >= 3:
            yield flat.start() if flat else start, end


def after_street(text: str, at: int) -> Iterator[tuple[str, int, int]]:
    """The kind and span of the flat and the postcode that follow a street."""
    while flat := _FLAT.match(text, at):
        at = flat.end()
        yield "street", *flat.span(1)
    postcode = _POSTCODE.match(text, at)
    between = WORD.findall(text[at : postcode.start(1)]) if postcode else []
    if postcode and sum(map(str.islower, between)) <= 1:
        yield "postcode", *postcode.span(1)


def _without_opening(street: str) -> str | None:
    """A capitalised word before a street's name may only open the sentence, and `Room 12` is no street."""
    parts = street.split(" ")
    while len(parts) > 2 and folded(parts[0]) in words("before_streets"):
        parts.pop(0)
    named = [word for word in WORD.findall(folded(" ".join(parts))) if len(word) > 1]
    is_plainly_one = len(named) == 2 and parts[0].isdigit() and street.istitle() and named[1] in words("street_sure")
    if not is_plainly_one and not words("not_streets").isdisjoint(named):
        return None
    written_small = street.islower() and parts[0][0].isdigit() and named[-1:] and named[-1] in words("street_english")
    return None if written_small and any(map(is_function_word, named)) else " ".join(parts)


def _east_asian(text: str) -> Iterator[list[tuple[str, str]]]:
    japanese = re.search(r"\d-\d|丁目|番地|\d番", text) and re.search("[市区町村郡]", text)
    for found in _JAPANESE.finditer(text) if japanese else ():
        address = _BEFORE_JAPANESE.sub("", found[0], count=1).removeprefix("は")
        yield [("street", _TOWN.sub("", address))]
    for found in _CHINESE.finditer(text) if re.search("[号號座栋幢]", text) else ():
        opening = re.split("[省市区县]", found[0])[0][:20]
        address = _BEFORE_CHINESE.sub("", opening) + found[0][len(opening) :]
        yield [("street", _TOWN.sub("", address))]
    for found in re.finditer(rf"[{HAN}ァ-ヶー]{{2,16}} ?\d+号室", text) if "号室" in text else ():
        if re.search("コーポ|ハイツ|マンション|アパート|メゾン|レジデンス|荘", found[0]):
            yield [("street", found[0])]
    for found in _AFTER_UNSPACED_CUE.finditer(text):
        yield [("street", _TOWN.sub("", found[1]))]
    for found in _KOREAN.finditer(text) if "로" in text or "길" in text else ():
        if "으로" not in found[0]:
            yield [("street", found[0])]


def _any_of(name: str) -> str:
    return f"(?i:{one_of({*listed(name), *words(name)})})"


@cache
def _compound() -> re.Pattern[str]:
    """Hauptstraße 5, Karl-Marx-Allee 90, Berliner Str. 3, Keizersgracht 12, Andrássy út 4."""
    ending = _any_of("street_endings")
    joined = rf"(?:(?:Alte|Neue|Große|Kleine|Obere|Untere|Am|Im|An der) )?[{_CAPITAL}][{LETTER}.-]+{ending}"
    small = rf"[{LETTER}-]{{3,}}(?:(?<=er) )?(?i:stra(?:ß|ss)e|str|weg|gasse|allee|straat|platz)"
    return re.compile(rf"{_OPENS}((?:{joined}|(?:{_NAME} ){{1,3}}{ending}|{small})(?:\.?{_NUMBERED}|\.{_HOUSE}))")


@cache
def _shapes() -> list[tuple[frozenset[str], re.Pattern[str]]]:
    """A pattern is tried only on a text that has one of its words."""
    english, sure, first, french = map(_any_of, ("street_english", "street_sure", "street_first", "street_french"))
    part = rf"(?:{_NAME}|\d+(?:st|nd|rd|th))"
    flat_first = (
        rf"(?:(?i:flat|apt|apartment|unit|suite)\.? [\w/]{{1,4}},? (?:(?:{_NAME} ){{1,2}}{_NAME}, )?|\d{{1,3}}/)?"
    )
    uncased = rf"(?:(?i:{_LINK}) ){{0,2}}{_ANY}(?: (?:(?i:{_LINK}) ){{0,2}}{_ANY}){{0,2}}?{_NUMBERED}"
    shapes = {
        "street_english": rf"{flat_first}\d{{1,5}}(?:-\d{{1,4}})?[A-Za-z]?,? (?:{part} ){{1,4}}(?=[A-Z]){english}{_ENDS}(?: (?:[NS][EW]|North|South|East|West)\b)?",
        "street_sure": rf"\d{{1,5}}[a-z]? (?:[nsew]\.? )?(?:[a-z]{{3,}} ){{1,2}}{sure}{_ENDS}",
        "street_first": rf"(?:{first}\.? |[Cc]/ ?)(?:{_TITLE}(?:{_NUMBERED}|,? s/n)|\d{{1,3}} ?[A-Za-z]?(?: (?i:bis|sur|norte))? ?(?:#|No\.?|n[º°]) ?\d+[A-Za-z]?(?: ?- ?\d+)?)",
        "street_first_sure": rf"{_any_of('street_first_sure')}\.? {uncased}",
        "street_first_placed": rf"{_AFTER_PREPOSITION}{_any_of('street_first_placed')} (?!(?i:dal|da|desde|fino|per|por|para|con) ){uncased}",
        "street_french": rf"\d{{1,4}},? (?i:grande?['’ -]rue)|\d{{1,4}}(?: ?(?:bis|ter|[A-Da-d]))?,? {french}\.? (?:{_TITLE}|(?:(?i:{_LINK}) ){{1,2}}{_ANY}|(?<=rue ){_ANY}|(?<=avenue ){_ANY}|(?<=boulevard ){_ANY})(?<!\.)",
        "street_german": rf"(?:(?:Am|An de[mnr]|Auf de[mnr]|Im|In de[nr]|Zum|Zur|Beim|(?:Unter|Hinter|Vor) de[mnr]) (?:{_NAME} )?|(?:am|(?:an|hinter|unter) de[nr]) (?:[a-zäöüß]+en )?){_any_of('street_german')} {_HOUSE}",
        "street_box": r"(?i:p\.? ?o\.? box|postfach|postbus|apartado(?: de correos| postal)?|bo[iî]te postale|caixa postal|casella postale) \d+(?: \d\d)*",
        "street_flats": rf"{_TITLE}{_NUMBERED}(?=,? (?:\d\w{{0,2}}\.? )?{_any_of('street_flats')}\b)",
        "street_cues": rf"{_any_of('street_cues')}(?::| is| ist| es| est)? (?:(?:at|in|en|au|à|in der|ahora) )?(\d{{1,5}}[A-Za-z]?,? {_NAME}(?: {_NAME}){{0,3}}(?<!\.)|{_TITLE}{_NUMBERED})",
    }  # fmt: skip
    compiled = []
    for name, shape in shapes.items():
        gate = frozenset(max(WORD.findall(phrase), key=len) for phrase in words(name))
        compiled.append((gate, re.compile(_OPENS + (shape if name == "street_cues" else f"({shape})"))))
    return compiled

"""Each kind of detail in every writing. The values are invented, and their check digits were computed by stdnum."""

import json
import re
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import iban, luhn

from tests.support.needs import shared
from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.formats.settings import Settings
from worktrial.jobs.mine import mine

CARDS = [start + luhn.calc_check_digit(start) for start in ("453917284650193", "542523343010990", "37144963539843")]
ACCOUNTS = ["DE05500105179182736450", "NL86RABO0918273645", "FR7630006000011234567890189", "GB29NWBK60161331926819"]
JOINTS = ["", " ", "-", ".", "\u00a0", "\u202f", "\u2009", "_", "/", " - ", "–", "\u200b"]


@pytest.fixture
def anonymiser(tmp_path):
    """With a fixed key, since a random one may move a birthday from "5 May" to "25 May", which holds the old words."""
    (tmp_path / "anonymise.key").write_text("0123456789abcdef" * 4)
    return Anonymiser(tmp_path)


def grouped(value, joint, size=4):
    return joint.join(re.findall(f".{{1,{size}}}", value))


def wide(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


def bare(text):
    return "".join(filter(str.isalnum, text)).upper()


def replaced(anonymiser, before, value, after=""):
    """What the value became. Its surroundings must stay, and the last scan must tell the two texts apart."""
    new = anonymiser.text(before + value + after)
    assert new.startswith(before) and new.endswith(after) and value not in new
    assert anonymiser.leaks(before + value + after) and not anonymiser.leaks(new)
    return new[len(before) : len(new) - len(after)]


@pytest.mark.parametrize("card", CARDS)
def test_a_card_has_one_valid_pseudonym_in_any_grouping(anonymiser, card):
    writings = [grouped(card, joint) for joint in JOINTS] + [grouped(card, " ", 2), grouped(card, "-", 8), wide(card)]
    (new,) = {bare(replaced(anonymiser, "It was ", writing, ", exp 12/27.")) for writing in writings}
    assert new != card and luhn.is_valid(new)


@pytest.mark.parametrize("account", ACCOUNTS)
def test_an_iban_has_one_valid_pseudonym_in_any_grouping_and_case(anonymiser, account):
    writings = [grouped(cased, joint) for joint in JOINTS[:8] for cased in (account, account.lower())] + [wide(account)]
    (new,) = {bare(replaced(anonymiser, "Refund to ", writing, " or not at all.")) for writing in writings}
    assert new != account and iban.is_valid(new, check_country=False)


@pytest.mark.parametrize("mistyped", ["4539 1728 4650 1931", "DE06 5001 0517 9182 7364 50"])
def test_a_mistyped_card_or_iban_is_still_somebodys(anonymiser, mistyped):
    replaced(anonymiser, "Use ", mistyped, " please.")


def test_an_address_has_one_pseudonym_in_any_width_or_disguise(anonymiser):
    real = "maribel.oxley@brackenmail.net"
    marks = ("＠", "&#64;", "&commat;", " [at] ", "(at)", "\u200b@")
    writings = [real, real.upper(), wide(real), *(real.replace("@", mark) for mark in marks)]
    assert len({replaced(anonymiser, "请写信给 ", writing, " 谢谢") for writing in writings}) == 1


@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize("real", ["+1 415-555-0163", "odalys.thornquist@brackenmail.net", "Mühlenstraße 12", CARDS[0]])
def test_an_encoded_value_becomes_its_pseudonym_encoded_as_often(anonymiser, real, times):
    encoded = "".join(f"%{byte:02X}" for byte in real.encode())
    for _ in range(times - 1):
        encoded = quote(encoded)
    new = replaced(anonymiser, "See https://shop.example/r?u=", encoded, "&page=2%2F3")
    for _ in range(times):
        new = unquote(new)
    assert new == anonymiser.text(real) != real


def test_a_plus_in_a_query_is_a_space(anonymiser):
    new = replaced(anonymiser, "https://maps.example/?q=", "48+Harrowgate+Lane", "&z=3")
    assert new == anonymiser.text("48 Harrowgate Lane").replace(" ", "+")


@pytest.mark.parametrize(
    "marked",
    [
        # Connection strings and commands.
        "DATABASE=shop;UID=app;PWD=‹Jt5rBc3y7›",
        "Server=db;User Id=sa;Password=‹letmeinnow›;Encrypt=true",
        "Driver={ODBC};Pwd={‹a;b c9›};",
        "host=db user=app password=‹wombatpaddle› sslmode=require",
        "jdbc:mysql://db/shop?user=app&password=‹Zk29dLq›&ssl=1",
        "jdbc:oracle:thin:scott/‹tiger88›@db:1521",
        "redis://:‹p%40ss%2Fw0rd›@cache:6379",
        "app:‹Hq72kd›@tcp(db:3306)/shop",
        "mysql -u root -p‹Gr8Scott› shop",
        "curl -u deploy:‹k2Jd93mQ› https://ci.example",
        "export PGPASSWORD=‹marmalade›",
        "<password>‹Fj3k2l9›</password>",
        "CREATE USER app IDENTIFIED BY '‹Wd82kq›'",
        # Cookies.
        "Cookie: theme=dark; sessionid=‹k3v9x1m7q2w8e5r4t6y0›; lang=en-GB",
        "Set-Cookie: __Host-id=‹Zm9vYmFyYmF6cXV4›; Path=/checkout; HttpOnly",
        "curl https://shop.example -b 'auth_v2=‹s%3A9d8f7g6h5j.kLmN›'",
        "https://shop.example/;jsessionid=‹A1B2C3D4E5F6A7B8›",
        '{"headers": {"cookie": "_shop=‹q8w7e6r5t4y3›"}}',
        # Passwords and pass phrases.
        'The config has password: "‹maple orbit canyon›" in it.',
        'and {"secret": "‹violet anchor tundra›"} too',
        '{"passphrase": "‹violet anchor tundra›"}',
        "My passphrase is ‹correct horse battery staple›, if that helps.",
        "I forgot my password. The old one was ‹Tulip-Harbour-73!› if that helps.",
        "I changed the password to ‹blue-Otter-9›.",
        "Mein Adminpasswort lautet ‹Sommer2024!› und geht nicht.",
        "Das Kennwort ist „‹grüner Apfel tanzt›“.",
        "A minha frase secreta é ‹o gato subiu no telhado›, pode conferir?",
        "Rotate the key ‹9f2c71e0ab3d4c55a18e77f0› today.",
        "Mi contraseña es ‹gato_azul77›, gracias.",
        "Le mot de passe : « ‹cheval agrafe batterie› ».",
        "A senha é ‹Praia#2023›",
        "La password è ‹Gelato!55›",
        "Mijn wachtwoord is ‹fiets1234›",
        "Мой пароль: ‹Zima2024›",
        "パスワードは‹Sakura#24›です。",
        "我的密码是‹Qwer!2345›，登不上。",
        "비밀번호는 ‹hangang77›입니다.",
    ],
)
def test_a_secret_is_replaced_and_nothing_around_it(anonymiser, marked):
    replaced(anonymiser, *re.split("[‹›]", marked))


@pytest.mark.parametrize(
    "marked",
    [
        "Ich wohne in der ‹Lindenstraße 14a, 50674› Köln.",
        "Bitte an ‹Berliner Str. 3› liefern.",
        "Neu: ‹Am Alten Markt 3›",
        "Het is ‹Keizersgracht 123› in Amsterdam.",
        "Jag bor på ‹Storgatan 7›.",
        "Vivo en ‹Calle de Alcalá 142, 3º B›, Madrid.",
        "Es en ‹Av. Insurgentes Sur 1602›, México.",
        "Pase por ‹Carrera 7 # 71-21›, Bogotá.",
        "Queda en ‹Corrientes 1234, piso 5›.",
        "Moro na ‹Rua Augusta, 1500›, São Paulo.",
        "Abito in ‹Via Garibaldi 18›.",
        "J'habite au ‹12 bis, rue des Lilas, 69003› Lyon.",
        "Adres to ‹ul. Marszałkowska 10/5›.",
        "send it to ‹14 elmhurst road› please",
        "住所は東京都‹渋谷区神南1-2-3›です。",
        "Rückruf unter ‹0171/2345678›.",
        "Llámame al ‹612345678›.",
        "C'est le ‹06.12.34.56.78›.",
        "It is ‹0044 20 7946 0958›.",
        "電話は‹０９０ー１２３４ー５６７８›です。",
        "Mi DNI es ‹12345678Z›.",
        "Steuer-ID ‹47 110 815 236›, danke.",
        "Die Kundennummer ist KD-‹2049381›.",
        "Staff number E‹28735›.",
        "会員番号は‹88203941›です。",
        "Geboren am ‹3. März› 1979.",
        "Nací el ‹5 de mayo› de 1990.",
        "DOB ‹12/03›/87",
    ],
)
def test_addresses_phones_ids_and_birthdays_are_found_as_each_country_writes_them(anonymiser, marked):
    before, value, after = re.split("[‹›]", marked)
    new = anonymiser.text(before + value + after)
    assert new.startswith(before) and new.endswith(after) and value not in new
    assert anonymiser.leaks(new) == []


@pytest.mark.parametrize(
    "field", ["customer_id", "employeeId", "member_number", "Kundennummer", "número de cliente", "dni", "会員番号"]
)
def test_an_id_in_a_named_field_is_replaced_wherever_it_stands(anonymiser, field):
    new = anonymiser.value([{field: "48812093"}, {"owner": 48812093}, "It is about 48812093."])
    assert new[0][field] != "48812093"
    assert new[1:] == [{"owner": int(new[0][field])}, f"It is about {new[0][field]}."]


def test_a_crowded_range_of_ids_stays_apart(anonymiser):
    real = [f"C-{number:03}" for number in range(1000)]
    records = anonymiser.value([{"customer_id": code} for code in real])
    new = {record["customer_id"] for record in records}
    assert len(new - set(real)) == 1000 and all(re.fullmatch(r"C-\d+", code) for code in new)


@pytest.mark.parametrize(
    "text",
    [
        "My password is expired, the new password is no longer valid, and the password policy is strict.",
        "Mein Passwort ist abgelaufen. Mi contraseña es incorrecta. Le mot de passe est invalide.",
        "Reset the password for E28735 on ticket T-2001; the token limit is 4096.",
        json.dumps({"password": "The password to use.", "pin": True, "customer_id": 42, "total": 42}),
        "PWD=/srv/app password=os.environ['DB_PASSWORD'] password: str = None, token: ${TOKEN}",
        "Order number 4000 1234 5678 9013 costs 612 345 678 € since 01.02.2024 10:30; pi is 3.141592653589793.",
        "Cookie: theme=dark; 100%25 sure, 50% off, a%2Fb, at 12 we meet in Room 12, Parkplatz 5.",
    ],
)
def test_what_only_looks_like_a_detail_stays(anonymiser, text):
    assert anonymiser.text(text) == text


PIECES = [
    "password",
    "Passwort",
    "パスワード",
    "密码",
    "is",
    ":",
    "=",
    '"',
    "'",
    "„",
    "%",
    "%2",
    "%40",
    "%C3",
    "%25",
    "&#64;",
    "[at]",
    "+",
    "?",
    "&",
    "\n",
    "\\n",
    "́",
    "\u200b",
    "ｶﾞ",
    "＠",
    "İ",
    "ß",
    "²",
    "٣",
    "{",
    "[",
    "Mr",
    "Anna",
    "van",
    "der",
    "Müller",
    "-",
    ".",
    ",",
    "12",
    "0171",
    "4539",
    "DE05",
    "Calle",
    "straße",
    "号",
    "王",
    "先生",
    "田中",
    "さん",
    "김",
    "님",
    "born",
    "1990",
    "Cookie:",
    "a@b.io",
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " ", " "]), max_size=14).map("".join))
def test_edits_of_any_text_are_in_order_and_apart(tmp_path_factory, text):
    edits = Anonymiser(tmp_path_factory.getbasetemp() / "any-text").edits(text)
    bounds = [0, *(place for start, end, _ in edits for place in (start, end)), len(text)]
    assert bounds == sorted(bounds)


@pytest.mark.parametrize(
    "case",
    [
        "card-with-dots",
        "connection-string",
        "full-width-address",
        "iban-with-hyphens",
        "pass-phrase",
        "percent-encoded",
        "session-cookie",
    ],
)
def test_the_shared_cases_become_tasks_without_their_details(tmp_path, case):
    log = shared(f"cases/faults/{case}/log.jsonl")
    leaked = re.findall(r"'([^']+)'", log.with_name("expected.txt").read_text("utf-8").partition("unchanged:")[2])
    assert mine([log], tmp_path / "suite", Settings()).tasks == 1 and leaked
    written = next((tmp_path / "suite").glob("*/task.yaml")).read_text("utf-8")
    assert [value for value in leaked if bare(value.replace("\\xa0", "")) in bare(written)] == []


def test_a_customers_four_digit_number_goes_unless_it_could_be_an_amount(anonymiser):
    records = [{"customer_id": 4131}, {"customer_id": 4201, "credit": 4201}, {"customer_id": 2024}]
    note = "Customer 4131 owes 4131,50 € on order PO-4131."
    anonymiser.learn([records, note])
    (first, second, third), scrubbed = anonymiser.value([records, note])
    assert first["customer_id"] != 4131 and [second, third] == records[1:]
    assert scrubbed == note.replace("4131", str(first["customer_id"]), 1)

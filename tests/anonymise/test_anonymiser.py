import io
import json
import re
import stat
import zipfile
from datetime import date

import docx
import openpyxl
import pptx
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from stdnum import iban, luhn
from stdnum.cn import ric

from benchmarks import anonymiser as benchmark
from tests.support.needs import opted_in, shared
from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.formats.log_settings import AnonymiseSettings
from worktrial.formats.settings import Settings
from worktrial.formats.tools import Exchange, Tool
from worktrial.jobs.mine import mine
from worktrial.mining.options import MineOptions

CUSTOMER = {
    "user_id": "nuala_quigley_3668",
    "name": {"first_name": "Nuala", "last_name": "Quigley"},
    "address": {"address1": "975 Sunset Drive", "zip": "78750"},
    "dob": "1990-04-05",
    "phone": "4155550132",
}


@pytest.fixture
def anonymiser(tmp_path):
    return Anonymiser(
        tmp_path / "work", AnonymiseSettings(terms=("Project Falcon", "星河计划"), keep=("help@acme.com",))
    )


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_planted_identifiers_are_all_caught(anonymiser):
    assert list(benchmark.missed_identifiers(anonymiser, 12, seed=1)) == []


def test_a_detail_has_one_pseudonym_in_every_writing(anonymiser):
    new = json.loads(anonymiser.text(json.dumps(CUSTOMER)))
    first, last, born = *new["name"].values(), date.fromisoformat(new["dob"])
    assert not {first, last, born, new["phone"], *new["address"].values()} & {
        "Nuala",
        "Quigley",
        date(1990, 4, 5),
        "4155550132",
        "975 Sunset Drive",
        "78750",
    }
    assert new["user_id"] == f"{first}_{last}_3668".lower()
    text = "nuala QUIGLEY (nquigley), 04/05/1990, +1 (415) 555-0132, 975 Sunset Drive 78750, NualaQuigley_cv.pdf"
    phone = f"+1 (415) {new['phone'][3:6]}-{new['phone'][6:]}"
    address = " ".join(new["address"].values())
    assert (
        anonymiser.text(text)
        == f"{first.lower()} {last.upper()} (n{last.lower()}), {born:%m/%d/%Y}, {phone}, {address}, {first}{last}_cv.pdf"
    )
    assert anonymiser.value({"zip": 78750}) == {"zip": int(new["address"]["zip"])}
    assert anonymiser.restore({"prompt": anonymiser.text(text)}) == {"prompt": text}


def test_pseudonyms_pass_the_checks_that_the_real_values_pass(anonymiser):
    real = ["4111 1111 1111 1111", "DE89 3704 0044 0532 0130 00", "11010519491231002X"]
    card, account, resident = new = [anonymiser.text(value) for value in real]
    assert not set(real) & set(new)
    assert luhn.is_valid(card.replace(" ", "")) and iban.is_valid(account, check_country=False)
    assert ric.calc_check_digit(resident) == resident[-1]


def test_the_key_decides_the_pseudonyms_and_only_its_owner_can_read_it(tmp_path, anonymiser):
    first = anonymiser.value(CUSTOMER | {"password": "Tr0ub4dor&3"})
    anonymiser.save()
    assert Anonymiser(tmp_path / "work").value(CUSTOMER).items() <= first.items()
    assert Anonymiser(tmp_path / "other").value(CUSTOMER)["name"] != first["name"]
    for file in (tmp_path / "work").iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert "Tr0ub4dor" not in file.read_text()


def test_a_later_run_knows_the_people_of_an_earlier_one(tmp_path, anonymiser):
    text = "quigley, 5 April 1990, 4155550132"
    anonymiser.learn(CUSTOMER)
    new = anonymiser.text(text)
    anonymiser.save()
    later = Anonymiser(tmp_path / "work")
    assert {leak.kind for leak in later.leaks(text)} == {"name", "date of birth", "phone"}
    assert (later.leaks(new), later.text(text)) == ([], new)


def test_two_people_never_share_a_pseudonym(anonymiser):
    names = [f"Zq{a}{b}{c}" for a in "bcdfghjklmnp" for b in "aeiouy" for c in "bcdfghjklmnpqrstvwxz"]
    new = anonymiser.value([{"first_name": name} for name in names])
    assert len({record["first_name"] for record in new} - set(names)) == len(names)


@pytest.mark.parametrize(
    "text",
    [
        "Will you book it for May 20th? The brown one will do, at a good price.",
        "Order 1234567890 of 2024-05-15 14:30:00 cost 1,234.56; flight HAT170, booking LI6JO3, at 1715783400000.",
        "<li>password = request.form['password']</li> Token::Word 127.0.0.1 numpy==1.2.3.4 icon@2x.png git@github.com:a/b",
        "id 550e8400-e29b-41d4-a716-446655440000, /home/runner/work, https://shop.test/home/offers, help@acme.com",
    ],
)
def test_what_is_nobodys_stays(anonymiser, text):
    anonymiser.learn(
        [{"first_name": "Will", "last_name": "Brown"}, {"first_name": "May", "last_name": "Li"}, {"surname": "Price"}]
    )
    assert anonymiser.text(text) == text


def test_names_that_are_everyday_words_are_replaced_where_they_are_names(anonymiser):
    anonymiser.learn({"first_name": "Will", "last_name": "Brown"})
    assert not re.search("will|brown", anonymiser.text("Ask Will, or will_brown_12, or Mr Brown."), re.IGNORECASE)
    assert anonymiser.value({"first_name": "will"}) != {"first_name": "will"}


def test_a_record_keeps_its_structure_whatever_people_are_called(anonymiser):
    anonymiser.learn({"first_name": "Handoff", "last_name": "Description"})
    assert anonymiser.record(Tool(name="x", kind="handoff", description="y")) == Tool(
        name="x", kind="handoff", description="y"
    )


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        (
            "我叫王小明，住在北京市朝阳区建国路88号，王先生的生日是1985年3月2日，密码是abc12345。",
            "王 小明 建国路 1985年3月2日 abc12345",
        ),
        (json.dumps({"姓名": "欧阳娜", "note": "请联系欧阳娜\n星河计划"}), r"欧阳 \u6b27 星河"),
        (
            "project_falcon and PROJECT FALCON, by Oisin Tuohy <ot@corp.io>; ask Tuohy",
            "falcon FALCON Oisin Tuohy corp.io",
        ),
        ("Name,Email,Total\nOisin Tuohy,x1@corp.io,7\n", "Oisin Tuohy"),
        ("| Passenger | DOB |\n|---|---|\n| Oisin Tuohy | 3 June 1971 |\n", "Oisin Tuohy June_1971"),
        ("{'first_name': 'Oisin', 'ssn': '078051120'}", "Oisin 078051120"),
        (
            "postgres://app:s3cr3tpw@db.corp.io/x -H 'Authorization: Bearer abc123def456ghi' DB_PASSWORD=pa55word",
            "s3cr3tpw abc123def pa55word",
        ),
        (
            "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7\n-----END PRIVATE KEY-----",
            "MIIEvQ BKcwgg",
        ),
    ],
)
def test_details_are_learnt_from_the_text_itself_and_then_no_leak_is_left(anonymiser, text, gone):
    new = anonymiser.text(text)
    # With its space, since the drawn birthday may be 13 or 23 June.
    assert [part for part in gone.split() if part.replace("June_", " 3 June ") in new] == []
    assert anonymiser.leaks(text) != []
    assert anonymiser.leaks(new) == []


def test_the_last_scan_finds_a_name_that_was_learnt_too_late_and_does_not_repeat_it(anonymiser):
    early = anonymiser.record(Exchange(tool="note", result="ask quigley"))
    anonymiser.learn(CUSTOMER)
    assert [(leak.kind, leak.hint) for leak in anonymiser.leaks(early)] == [("name", "qu…")]


def test_office_files_are_scrubbed_in_place_and_still_open(anonymiser):
    book = openpyxl.Workbook()
    book.properties.creator = "Oisin Tuohy"
    for cells in (
        ["Staff list"],
        ["Full name", "Date of birth", "Mobile", "Pay"],
        ["Nuala Quigley", date(1990, 4, 5), 4155550132, 52000],
    ):
        book.active.append(cells)
    sheet = anonymiser.file("Nuala Quigley.xlsx", saved(book))
    reopened = openpyxl.load_workbook(io.BytesIO(sheet.data))
    name, born, phone, pay = (cell.value for cell in reopened.active[3])
    assert (sheet.name, sheet.held, pay, born.year) == (f"{name}.xlsx", None, 52000, 1990)
    assert not {name, born.date(), phone, reopened.properties.creator} & {
        "Nuala Quigley",
        date(1990, 4, 5),
        4155550132,
        "Oisin Tuohy",
    }

    letter = docx.Document()
    paragraph = letter.add_paragraph("For Nu")
    paragraph.add_run("ala Quig").bold = True
    paragraph.add_run("ley & co.")
    scrubbed = anonymiser.file("a.docx", saved(letter))
    assert [p.text for p in docx.Document(io.BytesIO(scrubbed.data)).paragraphs] == [f"For {name} & co."]
    assert (scrubbed.held, anonymiser.file_leaks("a.docx", scrubbed.data)) == (None, [])
    assert anonymiser.file_leaks("a.docx", saved(letter)) != []

    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).notes_slide.notes_text_frame.text = "Thank Nuala Quigley"
    scrubbed = anonymiser.file("a.pptx", saved(deck))
    assert pptx.Presentation(io.BytesIO(scrubbed.data)).slides[0].notes_slide.notes_text_frame.text == f"Thank {name}"
    assert not any("thumbnail" in part for part in zipfile.ZipFile(io.BytesIO(scrubbed.data)).namelist())


def test_what_cannot_be_scrubbed_is_held(anonymiser):
    def pdf(text):
        canvas = Canvas(buffer := io.BytesIO())
        canvas.drawString(70, 700, text)
        canvas.showPage()
        canvas.save()
        return buffer.getvalue()

    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    illustrated = docx.Document()
    illustrated.add_picture(picture)
    for data in (
        picture.getvalue(),
        saved(illustrated),
        pdf(""),
        pdf("Write to nq@corp.io"),
        b"\0\1\2\xff",
        b"PK\3\4torn",
    ):
        assert anonymiser.file("a", data).held
    assert anonymiser.file("a.pdf", pdf("Sales rose.")).held is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_text_file_keeps_its_encoding(anonymiser, encoding):
    text = anonymiser.file("a.csv", "姓名,金额\r\n王小明,70\r\n".encode(encoding)).data.decode(encoding)
    assert re.fullmatch("姓名,金额\r\n[^王]{3},70\r\n", text)


def test_the_airline_suite_names_no_customer_and_loses_no_task(tmp_path):
    logs = [shared("logs/tau-bench/gpt-4o-airline-even.json")]
    plain = mine(logs, tmp_path / "plain", Settings(), MineOptions(keep_identities=True))
    assert mine(logs, tmp_path / "safe", Settings()).tasks == plain.tasks > 20
    assert len(benchmark.left_in(tmp_path / "plain", benchmark.customers())) > 100
    assert benchmark.left_in(tmp_path / "safe", benchmark.customers()) == []


def test_the_model_finds_names_that_nothing_else_gives_away(tmp_path):
    opted_in("WORKTRIAL_TEST_NER", "1, with the `ner` extra installed")
    text = "We put the blame on Zbrojek in Dublin."
    assert Anonymiser(tmp_path, AnonymiseSettings(ner=False)).text(text) == text
    new = Anonymiser(tmp_path, AnonymiseSettings(ner=True)).text(text)
    assert re.fullmatch(r"We put the blame on (?!Zbrojek)\w+ in Dublin.", new)


def test_a_code_that_spells_a_name_stays_and_the_name_in_capitals_does_not(anonymiser):
    anonymiser.learn({"first_name": "Mia", "last_name": "Quigley"})
    assert anonymiser.text("From MIA to BOS") == "From MIA to BOS"
    assert "MIA" not in anonymiser.text("Hi MIA. QUIGLEY MIA flies today, first name: MIA")


@pytest.mark.parametrize("field", ["tenant", "borrower", "student_name", "claimant", "driver"])
def test_a_name_is_found_under_the_roles_of_other_trades(anonymiser, field):
    scrubbed = anonymiser.text(json.dumps({field: "Ngozi Adeyemi"}))
    assert "Ngozi" not in scrubbed and "Adeyemi" not in scrubbed


def test_a_surname_is_replaced_in_its_bearers_firm_and_so_is_a_number_of_any_name(anonymiser):
    contact = {"person": "Henrik Stüwe", "email": "info@gruen.example", "telefon": "0171 3920010"}
    firm = {"kundennr": 210340, "firma": "Gärtnerei Stüwe", "kontakt": contact}
    student = {"nia": 204481, "name": "Callum Brisley", "email": "cb@uni.example", "phone": "+34 655 010 373"}
    new = anonymiser.text(json.dumps([firm, student], ensure_ascii=False))
    assert ("Stüwe" in new, "204481" in new, "Gärtnerei" in new) == (False, False, True)


def test_a_surname_is_replaced_in_a_domain(anonymiser):
    account = {"name": "Felix Okonkwo", "email": "felix.okonkwo@example.org", "domainName": "okonkwo-audio.com"}
    new = anonymiser.value(account)
    assert new["domainName"] == f"{new['name'].split()[1].lower()}-audio.com" != account["domainName"]

import json
import re

import pytest

from benchmarks.sentences import score
from tests.support.command import worktrial
from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.formats.log_settings import AnonymiseSettings


@pytest.fixture
def anonymiser(tmp_path):
    return Anonymiser(tmp_path)


@pytest.mark.parametrize("name", ["tuning", "first", "second", "third", "fourth"])
def test_the_sentences_that_the_rules_were_written_with_keep_their_figures(name):
    result = score.scored(score.read(score.FOLDER / f"{name}.jsonl"), AnonymiseSettings(), together=True)
    assert result.share("name") >= 0.95 and result.share("detail") >= 0.99, result.misses
    assert result.share("harmless") >= 0.98, result.misses


def test_the_scorer_counts_a_half_replaced_name_as_missed_and_a_changed_word_as_spoilt():
    sentence = {
        "language": "en",
        "text": "Ask Nuala Quigley about the table, or write to nq@corp.io from Leeds.",
        "names": ["Nuala Quigley", "Quigley about"],
        "details": [{"kind": "email", "value": "nq@corp.io"}, {"kind": "password", "value": "table"}],
        "harmless": ["Leeds", "Ask"],
    }
    result = score.scored([sentence], AnonymiseSettings(terms=("Leeds",)), together=False)
    assert [result.share(what) for what in ("name", "detail", "harmless")] == [0.5, 0.5, 0.5]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (("Emma", "York"), "We fly from New York on Monday."),
        (("Diego", "Paz"), "The offices in San Diego and La Paz are shut."),
        (("Austin", "Reed"), json.dumps({"city": "Austin", "note": "a flight to Austin"})),
        (("Jan", "Koch"), "Der Koch hat am 3. Jan frei."),
        (("太郎", "山口"), "山口県の工場です。"),
    ],
)
def test_a_place_or_a_word_stays_though_a_customer_has_its_name(anonymiser, name, text):
    anonymiser.learn({"first_name": name[0], "last_name": name[1]})
    assert anonymiser.text(text) == text
    assert not re.search("|".join(name), anonymiser.text(" ".join(name)))


def test_a_name_in_passing_has_one_pseudonym_wherever_it_stands(anonymiser):
    asked, found, file = anonymiser.value(["Please ask Oisin Tuohy.", {"q": "Tuohy"}, "Oisin_Tuohy.pdf"])
    given, family = re.fullmatch(r"Please ask (?!Oisin)(\w+) (?!Tuohy)(\w+)\.", asked).groups()
    assert (found, file) == ({"q": family}, f"{given}_{family}.pdf")


def test_what_the_logs_call_a_product_is_no_name(anonymiser):
    records = [{"product": "Zorvath Kelmira"}, "I am unhappy with Zorvath Kelmira."]
    assert anonymiser.value(records) == records


def log_of(request):
    call = {"id": "c", "type": "function", "function": {"name": "close_ticket", "arguments": '{"ticket_id": "TK-41"}'}}
    messages = [
        {"role": "user", "content": f"Please close ticket TK-41, it is solved. {request}"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": '{"status": "closed"}'},
        {"role": "assistant", "content": "It is closed."},
    ]
    return json.dumps({"messages": messages, "reward": 1})


def test_mine_says_what_it_replaced_what_may_be_left_and_what_it_cannot_read(tmp_path):
    request = "Tell Nuala Quigley at nq@corp.io that it came from Quorvex, 8820 3941. أرجو إغلاق التذكرة اليوم وشكرا"
    (log := tmp_path / "log.jsonl").write_text(log_of(request), encoding="utf-8")
    said = worktrial("mine", log, "-o", tmp_path / "suite")
    assert "Replaced: name 2, e-mail address 1" in said.out
    assert re.search(r"Quorvex +a name", said.out) and re.search(r"8820 3941 +a phone", said.out)
    assert "Arabic" in said.err and 'pip install ".[ner]"' in " ".join(said.err.split())

    (settings := tmp_path / "worktrial.toml").write_text('[anonymise]\nnames = ["Quorvex"]\n', encoding="utf-8")
    again = worktrial("mine", log, "-o", tmp_path / "suite", "--config", settings, "--json").json["anonymised"]
    assert again["replaced"]["name"] == 3 and [left["text"] for left in again["leftovers"]] == ["8820 3941"]
    assert worktrial("mine", log, "-o", tmp_path / "plain", "--keep-identities", "--json").json["anonymised"] is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("il bonifico di ettore malaspina non si vede", "ettore malaspina"),
        ("LLEVO UNA HORA ESPERANDO A EUSEBIO PAREDES", "EUSEBIO PAREDES"),
        ("oi aqui é a jussara, minha senha é Goiaba@3172", "jussara"),
        ("el marco de la puerta es rosa y la luz no va", ""),
    ],
)
def test_a_chat_with_no_capitals_loses_its_names_and_keeps_its_words(anonymiser, text, name):
    before, after = set(re.findall(r"[^ ,]+", text)), set(re.findall(r"[^ ,]+", anonymiser.text(text)))
    assert set(filter(str.isalpha, before - after)) == set(name.split())

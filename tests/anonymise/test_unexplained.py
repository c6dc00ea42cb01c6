import json

import pytest

from benchmarks.sentences import score
from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.formats.log_settings import AnonymiseSettings

TOKEN = "zq_live_8fKq2ZtR71mXw0PbVc4N"


@pytest.fixture
def anonymiser(tmp_path):
    return Anonymiser(tmp_path)


@pytest.mark.parametrize("joint", ["", " ", ".", "-", "/", " - "])
@pytest.mark.parametrize("sentence", ["You can use {} for that.", "Meine ist die {}, danke.", "那就用{}吧。"])
def test_a_long_number_is_replaced_in_any_grouping_with_no_label(anonymiser, sentence, joint):
    text = sentence.format(joint.join(["84", "1902", "773", "61"]))
    scrubbed = anonymiser.text(text)
    assert "1902" not in scrubbed and len(scrubbed) == len(text)
    assert anonymiser.text(scrubbed) == scrubbed and anonymiser.leaks(scrubbed) == []


@pytest.mark.parametrize(
    "text",
    [
        "Order 4471902288 and invoice 2024-000918 came to 1 250 000.00 on 2024-03-18 14:22.",
        "The job ran from 01/02/2024-03/02/2024 and wrote 123456789 bytes at 1718020000.",
        "Upgrade to version 10.0.19045.3803 and revert commit 3f9c2ab41d77e0b5a6c8d9e01f2a3b4c5d6e7f80 please.",
        "The request 550e8400-e29b-41d4-a716-446655440000 failed in Invoice_2024_Q3_final_v2.",
        "Die Bestellnummer 302-4471902-1188345 und die Rechnungsnummer RE-2024-00918 kosten 1.299.000 Euro.",
        "订单号202403181234567已经发货，金额123456789元。",
        "pay with the one whose ID is gift_card_7504069",
        "Then group(84190277361) should give 84190277361 with its commas.",
        "Reset password: click the link in your inbox.",
        "The password is written on the back of the router.",
        "La contraseña es demasiado corta para el portal.",
        "密码是六位数字，登录以后记得修改。",
        "パスワードは英数字で設定してください。",
        "Ship the 12 Blue Widgets to the warehouse in Leeds.",
        "Booked on 2024-05-03, date of birth missing.",
        "run kubectl rollout then check asyncio and ask about orjson",
        "周末高峰时段马路上车很多，方便的话明天白天再联系，文件在云盘里。",
    ],
)
def test_what_has_a_harmless_reading_stays(anonymiser, text):
    assert anonymiser.text(text) == text


@pytest.mark.parametrize("value", ["8419027736", TOKEN])
def test_a_records_id_stays_though_a_sentence_gave_it_first(anonymiser, value):
    log = [f"Where has {value} got to?", json.dumps({"shipment_id": value})]
    assert anonymiser.value(log) == log


@pytest.mark.parametrize("value", ["8419027736", TOKEN])
def test_any_other_field_gets_the_sentences_pseudonym(anonymiser, value):
    said, record = anonymiser.value([f"Please note {value} for me.", {"remark": value}])
    assert record["remark"] != value and said == f"Please note {record['remark']} for me."


def test_a_label_outweighs_a_records_field(anonymiser):
    log = [f"Please note {TOKEN} for me.", {"code": TOKEN}, f"My password is {TOKEN}"]
    assert TOKEN not in json.dumps(anonymiser.value(log))


def test_a_guessed_key_is_not_kept_in_the_work_folder(anonymiser, tmp_path):
    assert TOKEN not in anonymiser.text(f"I pasted {TOKEN} into the chat.")
    anonymiser.save()
    assert not any(TOKEN.lower() in file.read_text(encoding="utf-8").lower() for file in tmp_path.glob("*.json"))


def test_the_hard_sentences_keep_their_figures():
    result = score.scored(score.read(score.FOLDER / "hard.jsonl"), AnonymiseSettings(), together=False)
    assert result.share("name") >= 0.88 and result.share("detail") >= 0.96, result.misses
    assert result.share("harmless") >= 0.97, result.misses

"""A language that the rules do not know is never taken for one that they do."""

import pytest

from worktrial.matching.languages import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Proszę o rabat do niezapłaconej faktury.", None),
        ("Hej! Hur mycket är jag skyldig totalt?", None),
        ("Kan ni skicka en tekniker för rökdetektorn i köket? Felet: den piper hela natten.", None),
        ("Bitte buchen Sie einen Termin für Frau Yang und Herrn Łukasz Żak.", "de"),
        ("Please add the smørrebrød to the order for me.", "en"),
    ],
)
def test_foreign_words_and_letters_count_but_not_in_names(text, language):
    assert language_of(text) == language

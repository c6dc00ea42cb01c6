import json

import pytest

from worktrial.formats.record import EncodedList, encoded


@pytest.mark.parametrize("inside", [1, "é", 1 << 70])
@pytest.mark.parametrize("beside", [1, 1 << 70])
def test_a_list_that_is_encoded_once_reads_as_any_other(inside, beside):
    body = {"tools": EncodedList([{"maximum": inside}]), "seed": beside}
    for _ in range(2):
        assert json.loads(encoded(body)) == {"tools": [{"maximum": inside}], "seed": beside}

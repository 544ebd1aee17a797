"""Files that would read as nonsense are refused with the cause, and their lookalikes are read."""

import pytest

from core.errors import UnreadableFileError
from tests.core.files import read

ROWS = [f"t{i % 3},{40 + 7 * i % 31}.5,{900 + 70 * i % 411}" for i in range(12)]
TABLE = "\n".join(["town,area,price", *ROWS]) + "\n"


def refusal(text):
    with pytest.raises(UnreadableFileError) as caught:
        read(text)
    return caught.value.code, caught.value.facts["line"]


def test_full_width_commas_are_named_in_every_row_or_in_one():
    assert refusal(TABLE.replace(",", "，")) == ("wide_commas", 2)
    for count in (1, 2):
        typed = ROWS[4].replace(",", "，", count)
        assert refusal(TABLE.replace(ROWS[4], typed)) == ("wide_commas", 6)


def test_full_width_commas_in_prose_are_text():
    assert len(read(TABLE + "注：面积，单位，平方米").frame) == 12
    assert len(read("town,price\n" + "北，南,5\n东,6\n" * 6 + "来源：统计局，2020").frame) == 12


@pytest.mark.parametrize("title", ["", "Table 2\n"])
def test_a_second_table_is_named_and_can_be_chosen(title):
    text = f"{TABLE}\n{title}city,rooms,rent\n" + "\n".join(ROWS[:5])
    line = 15 + bool(title)
    assert refusal(text) == ("second_table", line)
    assert read(text, header_row=line).frame.shape == (5, 3)


def test_blocks_under_one_repeated_header_are_one_table():
    assert len(read(f"{TABLE}\n{TABLE}").frame) == 24

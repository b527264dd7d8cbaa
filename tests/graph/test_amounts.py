from datetime import date

import pytest

from tieout.graph.amounts import agree, amounts_in, periods_in, read_amount


@pytest.mark.parametrize(
    ("said", "value", "high", "unit"),
    [
        ("$5.33 billion", 5.33e9, None, "USD"),
        ("$4.01B", 4.01e9, None, "USD"),
        ("$1,250 million", 1.25e9, None, "USD"),
        ("$61 to $64 billion", 61e9, 64e9, "USD"),
        ("$900 million to $1.1 billion", 0.9e9, 1.1e9, "USD"),
        ("44 cents", 0.44, None, "USD"),
        ("HK$3.2 billion", 3.2e9, None, "HKD"),
        ("€830 million", 830e6, None, "EUR"),
        ("-7.4%", -0.074, None, "%"),
        ("3-1/2 to 3-3/4 percent", 0.035, 0.0375, "%"),
        ("1조 9340억원", 1.934e12, None, "KRW"),
        ("23억7372만원", 2_373_720_000, None, "KRW"),
        ("70亿元～80亿元", 7e9, 8e9, "CNY"),
        ("1.2万亿美元", 1.2e12, None, "USD"),
        ("4426.8亿元新台币", 4.4268e11, None, "TWD"),
    ],
)
def test_an_amount_is_read_with_its_scale_and_unit(said, value, high, unit):
    amount = read_amount(said)
    assert (amount.value, amount.high, amount.unit) == (pytest.approx(value), high and pytest.approx(high), unit)


def test_a_sentence_gives_its_amounts_and_not_its_years():
    found = amounts_in("In 2025, sales at 300 stores rose 12% to $4.5 billion.")
    assert [each.value for each in found] == [pytest.approx(0.12), 4.5e9]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("$5.33 billion", "$5.3 billion", True),
        ("$5.33 billion", "$5,330 million", True),
        ("$5.33 billion", "$5.36 billion", False),
        ("$2 billion", "$2.4 billion", False),
        ("$5 billion", "€5 billion", False),
        ("$61 billion", "$61 to $64 billion", False),
    ],
)
def test_two_figures_agree_only_as_roundings_of_one(one, other, expected):
    assert agree(read_amount(one), read_amount(other)) is agree(read_amount(other), read_amount(one)) is expected


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("third-quarter revenue", ["Q3"]),
        ("the first quarter of fiscal 2027", ["Q1 2027"]),
        ("2025년 4분기", ["Q4 2025"]),
        ("上半年", ["H1"]),
        ("지난해 매출", ["2025"]),
        ("Q2 was weak, but next year", ["Q2", "2027"]),
    ],
)
def test_periods_have_one_name_in_any_language(text, periods):
    assert [name for _, name in periods_in(text, date(2026, 7, 24))] == periods

"""Files as people save them."""

import gzip
import io
import os
import re
import time
from datetime import UTC, date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.importers.numbers import parse
from tieout.importers.opening import open_content
from tieout.importers.run import import_paths

PLAIN = "Date,Close\n2022-02-07,1373.44\n2022-02-18,1380.5\n"
CLOSES = {"2022-02-07": 1373.44, "2022-02-18": 1380.5}


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Acme prices"], [], ["Date", "Close"], [date(2022, 2, 7), 1373.44], [date(2022, 2, 18), 1380.5]):
        book.active.append(row)
    book.save(content)
    return content.getvalue()


SAME_PRICES = {
    "byte order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-be"),
    "gzip": gzip.compress(PLAIN.encode()),
    "workbook": workbook(),
    "JSON": '[{"date": "2022-02-07", "close": 1373.44}, {"date": "2022-02-18", "close": 1380.5}]',
    "Nasdaq.com": "Date,Close/Last\n02/18/2022,$1380.50\n02/07/2022,$1373.44\n",
    "investing.com": '"Date","Price"\n"Feb 18, 2022","1,380.50"\n"Feb 07, 2022","1,373.44"\n',
    "Korean": '날짜,종가\n2022년 02월 18일,"1,380.50"\n2022년 02월 07일,"1,373.44"\n'.encode("cp949"),
    "Chinese": "日期,收盘\n20220207,1373.44\n20220218,1380.5\n".encode("gbk"),
    "Stooq": "Data,Zamknięcie\n2022-02-07,1373.44\n2022-02-18,1380.5\n",
    "German": "Kursübersicht\n\nDatum;Schlusskurs\n07.02.2022;1.373,44\n18.02.2022;1.380,50\n".encode("latin-1"),
    "day first": "Date,Close\n07/02/22,1373.44\n18/02/22,1380.5\n",
    "spreadsheet days": "Date,Close\n44599,1373.44\n44610,1380.5\n",
    "yfinance": "Price,Close\nTicker,ACME\nDate,\n2022-02-07,1373.44\n2022-02-18,1380.5\n",
    "blanks, repeats, footer": PLAIN + "\n2022-02-18,1380.5\n2022-02-21,null\nSource: a vendor\n",
}


@pytest.mark.parametrize("form", SAME_PRICES)
def test_every_form_gives_the_same_prices(load, column, form):
    load("ACME.csv", SAME_PRICES[form])
    assert column("ACME") == CLOSES


def test_title_lines_semicolons_latin_1_and_a_negative_number(load, record):
    load("SALDO.csv", "Übersicht für März\nStand: heute\nDatum;Wert\n07.02.2022;-1.373,44\n".encode("latin-1"))
    series = record.market().series("SALDO")
    assert (series.days.tolist(), series.values.tolist()) == ([date(2022, 2, 7)], [-1373.44])


@pytest.mark.parametrize(
    ("name", "encoding"), [("삼성전자", "cp949"), ("贵州茅台酒股份", "gbk"), ("Nestlé Société Générale", "cp1252")]
)
def test_a_legacy_encoding_is_told_from_the_cells(load, record, name, encoding):
    load("list.csv", f"symbol,name\nACME,{name}\n".encode(encoding))
    assert record.market().instruments()["ACME"].name == name


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Date,Close\n01/02/2024,5\n01/03/2024,6\n", "Line 2: '01/02/2024' .* --dates dmy"),
        ("Date,Close\n24/01/02,5\n24/01/03,6\n", "Line 2: .* four digits"),
        ("Date,Close\n13/02/2024,5\n02/14/2024,6\n", "Line 3: '02/14/2024'"),
        ("Date;Close\n2024-01-02;1.234\n", "Line 2: .* 1.234 or 1234: pass --decimal"),
        ("Date;Close\n2024-01-02;1,5\n2024-01-03;1.6\n", "Line 3: '1.6'"),
        (PLAIN + "2022-02-30,5\n", "Line 4: '2022-02-30'"),
        (PLAIN + "2022-02-21,12x\n", "Line 4: '12x'"),
        (PLAIN + "2022-02-21,inf\n", "Line 4: 'inf'"),
        (PLAIN + "2022-02-21,0\n", "Line 4: .* above zero"),
        (PLAIN + "2022-02-21,1,390.00\n", "Line 4 has 3 cells"),
        (PLAIN + "2022-02-21\n", "Line 4 has 1 cells"),
        (PLAIN + "2022-02-18,1381\n", "Lines 3 and 4 give different values"),
        (PLAIN + "2150-01-02,1381\n", "Line 4: .* in the future"),
        (PLAIN + '2022-02-21,"5\n' + "2022-02-22,6\n" * 9, "Line 4 has a quotation mark"),
        ("Date,Close,Close\n2022-02-07,1,2\n", "two columns"),
        ("Date,Close\n" + "".join(f"{y}-{m:02}-01,5\n" for y in (2020, 2021, 2022) for m in range(1, 13)), "daily"),
        ("Date,Symbol,Quantity,Price\n2022-02-07,ACME,10,5\n", "trades or holdings"),
        ("Date,Close\n", "no rows"),
        ("", "empty"),
        ("<!DOCTYPE html><p>Sign in", "web page"),
        (gzip.compress(PLAIN.encode())[:-9], "unfinished gzip"),
        (bytes(range(256)) + bytes(99), "not a text file"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) and "\n" not in value else "",
)
def test_doubt_or_damage_refuses_the_whole_file(load, record, content, words):
    assert re.search(words, load("ACME.csv", content, "refused").detail)
    assert record.market().revision == 0


def test_options_settle_what_the_file_cannot(load, column):
    load("ACME.csv", "Date;Close\n01/02/2024;1.234\n", dates="dmy", decimal="comma")
    assert column("ACME") == {"2024-02-01": 1234.0}


@given(st.integers(-(10**12), 10**12))
def test_formatted_numbers_read_back(cents):
    english = f"{cents / 100:,.2f}"
    assert parse(english, ".") == parse(english.translate(str.maketrans(",.", ".,")), ",") == cents / 100


@pytest.fixture(params=["America/Los_Angeles", "Pacific/Auckland"])
def host_zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("stamp", ["2024-07-01T00:00+09:00", "2024-06-30T15:00:00Z", "2024-07-01 00:00:00+00:00"])
def test_a_bar_belongs_to_its_exchanges_date_on_every_host(load, column, host_zone, stamp):
    load("005930.KS.csv", f"Date,Close\n{stamp},81800\n")
    assert column("005930.KS") == {"2024-07-01": 81800}


@pytest.mark.parametrize(("hour", "days"), [(18, 1), (22, 2)])
def test_a_bar_saved_before_the_close_in_new_york_is_left_out(record, column, tmp_path, hour, days):
    path, saved = tmp_path / "ACME.csv", datetime(2022, 2, 18, hour, tzinfo=UTC).timestamp()
    path.write_text(PLAIN)
    os.utime(path, (saved, saved))
    import_paths(record, [path])
    assert list(column("ACME")) == list(CLOSES)[:days]


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("BRK.B.csv", "BRK-B"),
        ("600519.SH.csv", "600519.SS"),
        ("^GSPC (1).csv", "^GSPC"),
        ("aapl.csv", "AAPL"),
        ("nvda_us_d.csv", "NVDA"),
        ("stooq_NVDA_2023_low.csv", "NVDA"),
        ("cocoa_CC_F.csv", "CC=F"),
        ("USD_KRW Historical Data.csv", "KRW=X"),
        ("005930.csv", "005930.KS"),
    ],
)
def test_the_symbol_comes_from_the_files_name(load, record, name, symbol):
    load(name, PLAIN)
    assert record.market().priced_symbols() == {symbol}


@pytest.mark.parametrize("name", ["prices.csv", "DATA.csv", "AAPL_vs_MSFT.csv", "HistoricalData_17.csv", "999999.csv"])
def test_a_name_that_does_not_tell_asks_for_the_symbol(load, column, name):
    assert "--symbol" in load(name, PLAIN, "refused").detail
    load(name, PLAIN, symbol="acme")
    assert column("ACME") == CLOSES


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$(35.10)", -35.1), ("($35.10)", -35.1), ("(35.10)%", -0.351), ("–35.1", -35.1), ("▼1.5%", -0.015),
        ("1.2T", 1.2e12), ("1.2 bn", 1.2e9), ("5 MLN", 5e6), ("1.2 Mio. €", 1.2e6), ("1,200 MXN", 1200), ("9 KRW", 9),
        ("3백만", 3e6), ("₹1,23,456.5", 123456.5), ("(-5)", None), ("1 2", None), ("9" * 400, None),
    ],
)  # fmt: skip
def test_spellings_of_a_number(cell, value):
    assert parse(cell, ".") == value


@pytest.mark.parametrize(
    "spelt",
    [
        "18. Februar 2022", "18 févr. 2022", "18 de febrero de 2022", "2022-Feb-18", "18/Feb/2022", "44610.6875",
        "2022.02.18 (금)", "2022년 2월 18일 금요일", "2022-02-18 오후 3:30:00", "2022年2月18日 星期五",
        "Fri 02/18/2022", "Feb 18, 2022 at 4:00 PM EST", "18th of February 2022", "2022-02-18 16:00 GMT-5",
    ],
)  # fmt: skip
def test_spellings_of_a_date(load, column, spelt):
    load("ZTS.csv", f'Date,Close\n"{spelt}",5\n')
    assert column("ZTS") == {"2022-02-18": 5}


def test_dates_that_a_spreadsheet_half_converted_are_refused(load):
    # 7 February, opened in an American Excel, has become 2 July.
    report = load("ZTS.csv", "Date,Close\n2022-07-02,5\n18/02/2022,6\n", "refused")
    assert report.detail.startswith("Line 2") and "swapped by a spreadsheet" in report.detail


@pytest.mark.parametrize("end", ["\n", "\r\n", "\n\n", ""])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_plain_file_is_read_as_one_that_needs_cleaning_is(separator, end):
    rows = [["Date", "Symbol", "Close", "Note"], ["2022-02-07", "A", "1373.44", ""], ["2022-02-08", "BB", "", "x" * 30]]
    text = "Acme prices\n" + ("\r\n" if "\r" in end else "\n").join(separator.join(row) for row in rows) + end
    plain, spaced = open_content(text.encode()), open_content(text.replace("BB", "BB ").encode())
    assert plain.at_once(3) and not spaced.at_once(3)
    for table in (plain, spaced):
        assert [[table.line(row), *(table.cells(at)[row] for at in range(4))] for row in range(len(table))] == [
            [3, *rows[1]],
            [4, *rows[2]],
        ]


def test_a_short_row_and_a_long_one_do_not_make_up_for_each_other(load):
    report = load("ACME.csv", "Date,Open,Close\n2022-02-07,1\n2022-02-08,1,2,3\n", "refused")
    assert "Line 2 has 2 cells" in report.detail

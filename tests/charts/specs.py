"""Small chart specs for tests."""

from datetime import date, timedelta

from tieout.values.charts import Bar, ChartSpec, Line

AS_OF = date(2024, 7, 10)


def line(label, values, symbol="ACME", days=None):
    days = days or [AS_OF - timedelta(days=back) for back in reversed(range(len(values)))]
    return Line(label=label, symbol=symbol, days=days, values=values)


def bars(values, symbol=None):
    return [Bar(label=label, symbol=symbol or label, value=value) for label, value in values.items()]


def spec(kind="price", **given):
    unit = {"price": "money", "rebased": "number"}.get(kind, "fraction")
    usual = {"title": "A title", "unit": unit, "currency": "USD", "axis": "An axis", "source": "acme.csv"}
    return ChartSpec(kind=kind, as_of=AS_OF, **usual | given)

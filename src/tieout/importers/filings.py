"""SEC company facts."""

import math
from datetime import date
from typing import Any

from tieout.importers.identity import given_symbol
from tieout.market.catalog import catalog
from tieout.values.data import FiledFact, Load, Origin
from tieout.values.errors import InputError
from tieout.values.instruments import Instrument
from tieout.values.protocols import MarketReader


def read_facts(
    document: dict[str, Any], origin: Origin, symbol: str | None, held: MarketReader
) -> tuple[Load, list[str]]:
    """Every tag of every taxonomy, and notes for the user."""
    load, tag = Load(origin), "its top level"
    try:
        cik = int(document["cik"])
        if not 0 < cik < 10**10:
            raise ValueError(cik)
        for taxonomy, concepts in document["facts"].items():
            for concept, body in concepts.items():
                tag = f"{taxonomy}:{concept}"
                load.facts += [_fact(cik, tag, unit, row) for unit, rows in body["units"].items() for row in rows]
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"It is not SEC company facts as published: see {tag} ({error!r}).") from None
    if not load.facts:
        raise InputError("It holds no facts.")
    if symbol:
        symbol = given_symbol(symbol)
        for known in (held.instruments([symbol]).get(symbol), catalog().get(symbol)):
            if known and known.cik == cik:
                break
            if known and known.cik:
                raise InputError(f"These are the filings of CIK {cik}, but {symbol} is CIK {known.cik}.")
        load.instruments.append(Instrument(symbol, cik=cik, source=origin.title))
    elif not any(one.cik == cik for one in catalog().values()) and cik not in held.listed_filers():
        name = document.get("entityName") or "this company"
        return load, [f"No instrument has CIK {cik} ({name}): import the file again with --symbol to link it."]
    return load, []


def _fact(cik: int, tag: str, unit: str, row: dict[str, Any]) -> FiledFact:
    if not math.isfinite(value := float(row["val"])):
        raise ValueError(value)
    return FiledFact(
        cik=cik,
        tag=tag,
        unit=unit,
        start=date.fromisoformat(row["start"]) if row.get("start") else None,
        end=date.fromisoformat(row["end"]),
        value=value,
        filed=date.fromisoformat(row["filed"]),
        form=str(row.get("form") or ""),
        accession=str(row.get("accn") or ""),
        fiscal_year=int(row["fy"]) if row.get("fy") else None,
        fiscal_period=str(row["fp"]).strip().upper() if row.get("fp") else None,
    )

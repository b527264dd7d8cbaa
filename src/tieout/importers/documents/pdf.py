"""A PDF's pages. PDFium runs in a child process: it is not safe in threads, and a bad file can crash or hang it."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tieout.importers import limits
from tieout.importers.documents.content import Content, clean
from tieout.importers.documents.lines import page_blocks
from tieout.importers.documents.tables import Cell
from tieout.values.errors import InputError

ENCRYPTED = "It is encrypted: open it with its password, and save a copy that has none."
_DAMAGED = "It is a damaged or unfinished PDF: download it again."
_WORKER = Path(__file__).with_name("pdf_worker.py")


def read_pdf(content: bytes) -> Content:
    pages = [[_cells(line) for line in lines] for lines in _pages(content)]
    # A header or a footer that most pages repeat is kept on the first alone.
    edges = Counter(key for lines in pages for key in {_edge(line) for line in (*lines[:1], *lines[-1:])})
    running = {key for key, count in edges.items() if count > max(2, len(pages) / 2)}
    blocks = []
    for number, lines in enumerate(pages, 1):
        ends = (0, len(lines) - 1) if number > 1 else ()
        own = [line for at, line in enumerate(lines) if at not in ends or _edge(line) not in running]
        blocks += page_blocks(own if len(lines) > 2 else lines, number)
    if not any(re.search(r"[^\W\d_]{2}", block.text) for block in blocks):
        raise InputError("It is a scan, with no text to read: run it through OCR, and import the result.")
    return Content(blocks, len(pages))


def _cells(line: list[tuple[str, float, float]]) -> list[Cell]:
    return [Cell(text, left, right) for raw, left, right in line if (text := clean(raw))]


def _edge(line: list[Cell]) -> str:
    """Without the page's number."""
    return re.sub(r"^\d{1,4}\b|\b\d{1,4}(?: of \d+)?$", "", " ".join(cell.text for cell in line))


def _pages(content: bytes) -> list[list[list[tuple[str, float, float]]]]:
    most = (limits.MAX_PAGES, limits.MAX_TEXT, limits.PDF_BYTES)
    command = [sys.executable, "-P", str(_WORKER), *map(str, most)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=limits.PDF_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise InputError(f"It takes more than {limits.PDF_SECONDS} seconds to read, which is the limit.") from None
    except OSError as error:
        raise InputError(f"The reader of PDF files could not be started: {error.strerror}.") from None
    if b"ModuleNotFoundError" in done.stderr:
        raise InputError("Reading a PDF needs pypdfium2: install tieout again.")
    if done.returncode:  # PDFium does not say which
        raise InputError(
            f"It is damaged, or needs more than {limits.PDF_BYTES // 1000**3} GB to read, which is the limit."
        )
    reply = json.loads(done.stdout)
    faults = {
        "damaged": InputError(_DAMAGED),
        "encrypted": InputError(ENCRYPTED),
        "pages": limits.past(limits.MAX_PAGES, "pages"),
        "text": limits.past(limits.MAX_TEXT, "characters of text"),
    }
    if "fault" in reply:
        raise faults[reply["fault"]]
    return list(reply["pages"])

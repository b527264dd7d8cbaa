import io
import sys
import zlib
from pathlib import Path

import pytest
from matplotlib.image import imsave

from tests.sandbox.pictures import pixels
from tieout.sandbox import reply
from tieout.sandbox.inside.limits import Limits
from tieout.sandbox.process import Ended, OverLimitError, run

_buffer = io.BytesIO()
imsave(_buffer, [[0, 1], [1, 0]], format="png", metadata={"Comment": "smuggled"})
PNG = _buffer.getvalue()


def read(sent, status=0, printed=b""):
    return reply.read(Ended(status, sent, printed), Limits(), [Path("/Users/Ann Lee/venv")])


def sized(width, height):
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + PNG[24:29]
    return PNG[:12] + header + zlib.crc32(header).to_bytes(4) + PNG[33:]


def test_only_the_picture_is_kept():
    kept = read(PNG).png
    assert b"smuggled" in PNG and b"smuggled" not in kept
    assert (pixels(kept) == pixels(PNG)).all()


@pytest.mark.parametrize(
    "sent", [PNG[:8], PNG[:-12], PNG[:-1], PNG + b"more", PNG.replace(b"IDAT", b"IDAX"), sized(0, 2)]
)
def test_a_damaged_picture_is_refused(sent):
    assert "not a valid PNG" in read(sent).error


def test_a_picture_with_too_many_pixels_is_refused():
    assert read(sized(2, 4001)).error == Limits().too_large


def test_a_reply_with_too_many_bytes_is_cut_off(tmp_path):
    command = [sys.executable, "-S", "-c", "while True: print('x' * 9999)"]
    with pytest.raises(OverLimitError, match="over the output limit of 8 MB"):
        run(command, b"unread" * 10**5, tmp_path, Limits(), lambda pid: 0)


def test_a_crash_gives_no_picture():
    drawing = read(PNG, -11, b"first\nlast words\n")
    assert (drawing.png, drawing.error) == (None, "The interpreter stopped with status -11 and no picture. last words")


def test_an_error_is_one_short_line_with_no_path():
    sent = b"No 'x' in (/Users/Ann Lee/venv/lib/a.py), '/home/ann/b.csv'\n\x1b P/E %Y/%m/%d a[0]/b/2 \xff"
    assert read(sent).error == "No 'x' in (<path>), '<path>' P/E %Y/%m/%d a[0]/b/2 �"
    assert len(read(b"long " * 10**5).error) <= 600

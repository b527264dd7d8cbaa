import sys

from scripts.surface import current, pin

try:
    pin.record(current())
except pin.BrokenPromiseError as error:
    sys.exit(str(error))

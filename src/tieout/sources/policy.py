"""How every outside service is treated: its rate limit, a deadline, back-off, and a rest after an outage."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import TypeVar

from tieout.values.errors import SourceError

T = TypeVar("T")

THREAD_NAME = "tieout-source"
_BACK_OFF_SECONDS = (0.5, 1.5)
# A longer Retry-After is not waited out, since someone is waiting for the answer: the service rests instead.
_LONGEST_WAIT = 10.0
_LONGEST_REST = 3600.0
_REST = 30.0


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    """As errors name it."""
    setting: str = ""
    """The variable that gives another base address: `TIEOUT_FRED_URL`."""
    url: str = ""
    per_second: float = 2.0
    burst: int = 4
    """So many requests may go at once before `per_second` holds them back."""
    timeout: float = 8.0
    """Seconds of silence that end a request."""
    deadline: float = 30.0
    """Seconds for a whole request, however steadily its reply trickles in."""
    max_bytes: int = 20_000_000
    block: float = 0.0
    """Seconds for which it bans a caller that it has limited. Such a service is never asked again at once."""


class OutageError(SourceError):
    """A failure that any other request to the service would meet too."""


class BusyError(OutageError):
    """A failure that may pass in a moment. `wait` is the seconds that the service asked for."""

    def __init__(self, message: str, wait: float | None = None, *, limited: bool = False) -> None:
        super().__init__(message)
        self.wait, self.limited = wait, limited


class RefusedError(SourceError):
    """An HTTP status that asking again would not change. `body` is the reply's start, with the keys hidden."""

    def __init__(self, service: Service, status: int, body: str = "") -> None:
        super().__init__(f"{service.name} refused the request with HTTP status {status}.")
        self.status, self.body = status, body


def unreachable(service: Service) -> OutageError:
    return OutageError(f"{service.name} could not be reached: check the network connection.")


def too_slow(service: Service) -> OutageError:
    return OutageError(f"{service.name} took too long to answer: try again later.")


def unreadable(service: Service) -> SourceError:
    return SourceError(f"{service.name} sent a reply that could not be read.")


def limiting(service: Service, wait: float | None = None) -> BusyError:
    return BusyError(f"{service.name} is limiting requests: try again in a few minutes.", wait, limited=True)


def failing(service: Service, status: int, wait: float | None = None) -> BusyError:
    return BusyError(f"{service.name} answered with HTTP status {status}: try again later.", wait)


def for_status(service: Service, status: int, wait: str, now: datetime, body: str = "") -> SourceError:
    """`wait` is the reply's Retry-After header."""
    # A service that bans callers says so with 403.
    if status == 429 or (status == 403 and service.block):
        return limiting(service, retry_after(wait, now))
    return failing(service, status, retry_after(wait, now)) if status >= 500 else RefusedError(service, status, body)


def retry_after(header: str, now: datetime) -> float | None:
    """The header gives either seconds or a time."""
    if header.strip().isdecimal():
        return float(header)
    try:
        then = parsedate_to_datetime(header)
    except ValueError:
        return None
    return max((then.replace(tzinfo=then.tzinfo or UTC) - now).total_seconds(), 0)


@contextmanager
def readable(service: Service) -> Iterator[None]:
    """Around code that picks a reply apart: one of the wrong shape counts as unreadable."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise unreadable(service) from error


def utc_now() -> datetime:
    return datetime.now(UTC)


class Gate:
    """Applies the policy to the calls on one service, by our client or by a library's. Threads may share one."""

    def __init__(
        self, service: Service, now: Callable[[], datetime] = utc_now, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.service = service
        self._now = now
        self._sleep = sleep
        self._first_contact, self._pacing = threading.Lock(), threading.Lock()
        self._reached = False
        self._outage: tuple[datetime, str] | None = None
        self._booked = 0.0

    def call(self, request: Callable[[], T], *, deadline: float | None = None) -> T:
        """What `request` returns. Whatever it raises comes out as a SourceError; a BusyError is tried again first."""
        # Until the service has answered, requests go singly: ten of them then wait for one time-out, not ten.
        with self._first_contact:
            if not self._reached:
                return self._unless_resting(request, deadline)
        return self._unless_resting(request, deadline)

    def _unless_resting(self, request: Callable[[], T], deadline: float | None) -> T:
        outage = self._outage
        if outage and self._now() < outage[0]:
            raise OutageError(outage[1])
        try:
            result = self._with_back_off(request, deadline or self.service.deadline)
        except OutageError as error:
            if rest := self._rest(error):
                self._outage, self._reached = (self._now() + timedelta(seconds=rest), str(error)), False
            raise
        self._reached = True
        return result

    def _rest(self, error: OutageError) -> float:
        if not isinstance(error, BusyError):
            return _REST
        asked = min(error.wait or 0, _LONGEST_REST)
        # A server error may be that one request's own, so the others still get their turn.
        return max(_REST, self.service.block, asked) if error.limited else asked

    def _with_back_off(self, request: Callable[[], T], deadline: float) -> T:
        for pause in _BACK_OFF_SECONDS:
            try:
                return self._once(request, deadline)
            except BusyError as error:
                if (error.wait or 0) > _LONGEST_WAIT or (error.limited and self.service.block):
                    raise
                self._sleep(max(pause, error.wait or 0))
        return self._once(request, deadline)

    def _once(self, request: Callable[[], T], deadline: float) -> T:
        self._wait_for_turn()
        done: Future[T] = Future()

        def work() -> None:
            try:
                done.set_result(request())
            except BaseException as error:
                done.set_exception(error)

        # Libraries take no deadline and cannot be stopped, so a late call is left behind in its own thread.
        threading.Thread(target=work, name=THREAD_NAME, daemon=True).start()
        if not wait([done], deadline).done:
            raise too_slow(self.service)
        try:
            return done.result()
        except SourceError:
            raise
        # A library lets out whatever its parsing and its HTTP client raise.
        except Exception as error:
            raise (unreachable if is_network_failure(error) else unreadable)(self.service) from error

    def _wait_for_turn(self) -> None:
        gap = 1 / self.service.per_second
        with self._pacing:
            now = self._now().timestamp()
            # Capped, in case the clock was set back.
            turn = min(max(self._booked, now), now + (self.service.burst + 16) * gap)
            self._booked = turn + gap
        if (early := turn - now - (self.service.burst - 1) * gap) > 1e-3:
            self._sleep(early)
            if self._now().timestamp() == now:  # a clock that the caller has fixed
                with self._pacing:
                    self._booked -= early


def is_network_failure(error: BaseException | None) -> bool:
    # The chain is followed because a library's own handler for these may raise something else.
    while error:
        # By name, because requests and curl_cffi each have classes of their own.
        if any(kind.__name__ in ("ConnectionError", "Timeout", "ProxyError") for kind in type(error).__mro__):
            return True
        error = error.__context__
    return False

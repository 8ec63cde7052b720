"""Requests to someone else's service: one at a time, spaced out, and tried again when it asks."""

from collections.abc import Callable
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException
from typing import Protocol, TypeVar

import httpx

from detente.errors import ServiceError

_ATTEMPTS = 5
_LONGEST_WAIT_SECONDS = 900

T = TypeVar("T")


class Clock(Protocol):
    def time(self) -> float: ...
    def sleep(self, seconds: float, /) -> None: ...


class TryAgainError(Exception):
    def __init__(self, cause: str, retry_after: str | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


def passing_failure(status: int, retry_after: str | None) -> TryAgainError | None:
    """The error to raise, if a reply with this status is worth asking again."""
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return TryAgainError("too many requests", retry_after or "60")
    if httpx.codes.is_server_error(status):
        return TryAgainError(f"HTTP {status}", retry_after)
    return None


class Pace:
    def __init__(
        self, service: str, seconds_between: float, progress: Callable[[str], None], clock: Clock
    ) -> None:
        self._service, self._seconds_between = service, seconds_between
        self._progress, self._clock = progress, clock
        self._last_request = 0.0

    def persist(self, request: Callable[[], T]) -> T:
        attempt = 1
        while True:
            since = self._clock.time() - self._last_request
            self._clock.sleep(self._seconds_between - min(abs(since), self._seconds_between))
            self._last_request = self._clock.time()
            try:
                return request()
            except TryAgainError as error:
                cause, asked = str(error), self._seconds(error.retry_after)
            except (OSError, HTTPException, httpx.HTTPError) as error:
                cause, asked = f"the connection failed, with {type(error).__name__}", None
            wait = 2 ** (attempt - 1) if asked is None else asked
            if attempt == _ATTEMPTS or wait > _LONGEST_WAIT_SECONDS:
                when = f"in {asked:.0f} seconds" if asked else "later"
                raise ServiceError(
                    f"{self._service} did not answer ({cause}); run this again {when}."
                )
            self._progress(f"{self._service} did not answer ({cause}); waiting {wait:.0f} s")
            self._clock.sleep(wait)
            attempt += 1

    def _seconds(self, retry_after: str | None) -> float | None:
        """The header holds a number of seconds or a date."""
        if retry_after and retry_after.isdecimal():
            return int(retry_after)
        try:
            return max(0, parsedate_to_datetime(retry_after or "").timestamp() - self._clock.time())
        except ValueError:
            return None

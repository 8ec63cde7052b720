"""How an error of ours is told over HTTP."""

import re
from typing import NamedTuple

from starlette.exceptions import HTTPException

from detente.errors import DetenteError, InputError
from detente.graph.messages import BusyError, LimitError, QueryError
from detente.queries.options import OPTIONS


class Failure(NamedTuple):
    status: int
    message: str
    headers: dict[str, str]


def failure_of(error: DetenteError | HTTPException) -> Failure:
    if isinstance(error, HTTPException):
        return Failure(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, LimitError):
        return Failure(
            503, str(error), {"Retry-After": "2"} if isinstance(error, BusyError) else {}
        )
    if isinstance(error, QueryError):
        return Failure(400, str(error), {})
    if isinstance(error, InputError):
        return Failure(400, without_flags(str(error)), {})
    # The message of any other names folders on the server, which are no business of a visitor's.
    return Failure(503, "The store cannot be read just now; `detente query` on it says why.", {})


def without_flags(message: str) -> str:
    """With `source_party` where the command line has `--source-party`."""

    def parameter(found: re.Match[str]) -> str:
        name = found[1].replace("-", "_")
        return name if name in {*OPTIONS, "with"} else found[0]

    return re.sub(r"--([a-z-]+)", parameter, message)

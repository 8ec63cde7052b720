"""Requests to a search server. No error from here holds a secret, nor does `address`."""

import base64
from collections.abc import Container
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import orjson
from elastic_transport import ConnectionTimeout, SerializationError, TlsError, TransportError
from elasticsearch import Elasticsearch

from detente.errors import InputError, ServiceError
from detente.settings import Settings

TIMEOUT_SECONDS = 120
NOT_A_SEARCH_SERVER = "does not answer as Elasticsearch does; check the address"


class SearchServer:
    def __init__(self, address: str, *, settings: Settings) -> None:
        self.address, login = _split_login(address.strip())
        self._headers = {"accept": "application/json", **_authorization(login, settings)}
        options: dict[str, Any] = {"default_mimetype": "text/*"}
        if settings.index_ca_file and self.address.startswith("https"):
            options["ca_certs"] = _readable(settings.index_ca_file)
        # The client's own calls accept only its own major version, and never OpenSearch.
        self._transport = Elasticsearch(self.address, **options).transport

    def request(
        self, method: str, path: str, body: Any = None, *, tolerate: Container[int] = ()
    ) -> Any:
        """The JSON reply, or None for a tolerated status. A list is sent as a line an item."""
        headers = dict(self._headers)
        if isinstance(body, list):
            headers["content-type"] = "application/x-ndjson"
            body = b"\n".join([*map(orjson.dumps, body), b""])
        elif body is not None:
            headers["content-type"] = "application/json"
        try:
            meta, reply = self._transport.perform_request(
                method, path, headers=headers, body=body, request_timeout=TIMEOUT_SECONDS
            )
        except TransportError as error:
            raise self.failure(_explain(error)) from None
        if meta.status in tolerate:
            return None
        if meta.status == 401:
            raise self.failure(
                "refused the login; check DETENTE_INDEX_API_KEY, "
                "or DETENTE_INDEX_USER and DETENTE_INDEX_PASSWORD"
            )
        if meta.status == 403:
            raise self.failure("refused this login access; it needs all rights on detente-*")
        if meta.status >= 300:
            raise self.failure(f"answered with HTTP {meta.status}{error_type(reply)}")
        if not isinstance(reply, dict):
            raise self.failure(NOT_A_SEARCH_SERVER)
        return reply

    def failure(self, what: str) -> ServiceError:
        return ServiceError(f"The search server at {self.address} {what}.")


def error_type(reply: Any) -> str:
    """Such as " (index_not_found_exception)". The server's own words might echo the login."""
    match reply:
        case {"error": {"type": str(kind)}} if kind.isidentifier() and kind.endswith("exception"):
            return f" ({kind})"
    return ""


def _explain(error: TransportError) -> str:
    match error:
        case TlsError():
            return "failed the TLS check; name its authority in DETENTE_INDEX_CA_FILE"
        case ConnectionTimeout():
            return f"did not answer in {TIMEOUT_SECONDS} seconds"
        case SerializationError():
            return NOT_A_SEARCH_SERVER
    return "cannot be reached; check that it is running, and whether it wants http or https"


def _split_login(address: str) -> tuple[str, str]:
    """The bare address, and any "user:password" that it held, even with "/" or "@" unescaped."""
    scheme, _, rest = address.partition("://")
    login, _, location = rest.rpartition("@")
    mistake = InputError("The index's address must look like http://host:9200, with no query.")
    try:
        parts = urlsplit(f"{scheme}://{location}")
        port = parts.port
    except ValueError:
        raise mistake from None
    if scheme.lower() not in ("http", "https") or not parts.hostname:
        raise mistake
    if parts.query or parts.fragment:
        raise mistake
    host = parts.netloc if port else f"{parts.netloc}:{443 if parts.scheme == 'https' else 80}"
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}", unquote(login)


def _authorization(login: str, settings: Settings) -> dict[str, str]:
    if key := settings.index_api_key.strip():
        if not (key.isascii() and key.isprintable()):
            raise InputError("DETENTE_INDEX_API_KEY must be one line of ASCII; copy it again.")
        return {"authorization": f"ApiKey {_base64(key) if ':' in key else key}"}
    user, _, password = login.partition(":")
    user, password = user or settings.index_user, password or settings.index_password
    if password and not user:
        raise InputError("The index has a password but no user; set DETENTE_INDEX_USER.")
    return {"authorization": f"Basic {_base64(f'{user}:{password}')}"} if user else {}


def _base64(text: str) -> str:
    return base64.b64encode(text.encode(errors="surrogateescape")).decode()


def _readable(ca_file: str) -> str:
    if not Path(ca_file).is_file():
        raise InputError(f"DETENTE_INDEX_CA_FILE names {ca_file}, which is not a file.")
    return ca_file

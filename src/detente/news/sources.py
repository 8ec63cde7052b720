"""What a user names as news, as files on disk: folders, ZIP files, addresses, standard input."""

import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

from detente.errors import InputError, ServiceError
from detente.files import File
from detente.news.files import check_size
from detente.settings import Settings

STANDARD_INPUT = "-"

_PIPED = "standard input"
_NEWS = ".csv .tsv .xlsx .parquet .json .jsonl .ndjson .rss .atom .xml .html .htm .warc .wet .zip"
_PAGE_FOLDERS = ("files", "ficheiros", "arquivos")
_TIMEOUT_SECONDS = 60


class Source(NamedTuple):
    name: str
    """As messages call it."""
    origin: str
    """As the store calls it: the same from any working directory."""
    path: Path
    is_named: bool = True
    """The user named it, and did not merely have it in a folder."""


def origin_of(name: str) -> str:
    if name in (STANDARD_INPUT, _PIPED):
        return _PIPED
    return name if _is_address(name) else str(Path(name).resolve())


def _belongs_to_page(folder: Path) -> bool:
    """A browser saves "a.html" with its frames and advertisements in "a_files"."""
    page, _, ending = folder.name.rpartition("_")
    return ending in _PAGE_FOLDERS and any(
        folder.with_name(page + suffix).exists() for suffix in (".html", ".htm")
    )


def _is_address(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


class Sources:
    """What is not a plain file already is copied into `scratch`, as it is read several times."""

    def __init__(self, scratch: Path, settings: Settings) -> None:
        self._places = (scratch / str(number) for number in count())
        self._settings = settings
        self.passed_over: list[str] = []
        """Files in folders whose extension is none of news."""
        self.unreadable: list[tuple[str, InputError]] = []
        """ZIP files in folders that cannot be unpacked."""

    def find(self, given: File) -> list[Source]:
        name = os.fspath(given)
        if name == STANDARD_INPUT:
            with (path := next(self._places)).open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
            source = Source(_PIPED, _PIPED, path)
        elif _is_address(name):
            source = Source(name, name, self._download(name))
        else:
            source = Source(str(Path(name)), origin_of(name), Path(name))
        if found := list(self._within(source)):
            return found
        raise InputError(f"{name} holds no file of news; their names end in {_NEWS}.")

    def _within(self, source: Source, *, may_unpack: bool = True) -> Iterator[Source]:
        name, path = source.name, source.path
        if path.is_dir():
            yield from self._in_folder(source, may_unpack)
        elif not path.is_file():
            state = "is not a regular file; pipe it to -" if path.exists() else "does not exist"
            raise InputError(f"{name} {state}.")
        elif may_unpack and (folder := self._unpack(source)):
            yield from self._in_folder(source._replace(path=folder), may_unpack=False)
        else:
            yield source

    def _in_folder(self, folder: Source, may_unpack: bool) -> Iterator[Source]:
        for path in sorted(filter(Path.is_file, folder.path.rglob("*"))):
            inner = path.relative_to(folder.path)
            if any(part.startswith((".", "~$", "__MACOSX")) for part in inner.parts):
                continue
            if any(_belongs_to_page(folder.path / each) for each in inner.parents[:-1]):
                continue
            source = Source(
                f"{folder.name}/{inner}", f"{folder.origin}/{inner}", path, is_named=False
            )
            if {suffix.lower() for suffix in path.suffixes[-2:]} & set(_NEWS.split()):
                try:
                    yield from self._within(source, may_unpack=may_unpack)
                except InputError as error:
                    self.unreadable.append((source.name, error))
            else:
                self.passed_over.append(source.name)

    def _unpack(self, source: Source) -> Path | None:
        """A workbook is a ZIP file too, and stays as it is."""
        if not is_zipfile(source.path):
            return None
        try:
            with ZipFile(source.path) as archive:
                if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                    return None
                size = sum(member.file_size for member in archive.infolist())
                check_size(source.name, size, megabytes=self._settings.max_document_mb)
                archive.extractall(folder := next(self._places))
        except (BadZipFile, RuntimeError, EOFError, zlib.error) as error:
            raise InputError(f"{source.name} cannot be unpacked: {error}.") from error
        return folder

    def _download(self, address: str) -> Path:
        import httpx

        options = {"User-Agent": f"Detente/{version('detente')}"}
        try:
            with (
                httpx.stream(
                    "GET", address, headers=options, timeout=_TIMEOUT_SECONDS, follow_redirects=True
                ) as reply,
                (path := next(self._places)).open("wb") as copy,
            ):
                if not reply.is_success:
                    raise ServiceError(f"{address} answers with HTTP {reply.status_code}.")
                for chunk in reply.iter_bytes():
                    copy.write(chunk)
                    check_size(address, copy.tell(), megabytes=self._settings.max_document_mb)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ServiceError(f"Cannot fetch {address} ({type(error).__name__}).") from error
        return path

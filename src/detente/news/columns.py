"""The names under which files keep the parts of an article."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from detente.errors import InputError
from detente.text import name_key

OwnColumns = tuple[tuple[str, str], ...]
"""Pairs of a part and the user's name for its column."""

# Best first: a file with both "content" and "summary" is read from "content".
_NAMES = {
    "title": "title headline heading article_title titulo manchete",
    "text": """text body content full_text article_text maintext texto corpo conteudo
        paragraph_text lead_paragraph abstract summary description lead snippet resumo descricao""",
    "date": """date published published_at published_date date_published publish_date date_publish
        publication_date pub_date data data_de_publicacao data_publicacao publicado publicado_em
        datetime date_time timestamp created_at""",
    "url": "url link web_url article_url permalink href ligacao endereco",
    "outlet": """outlet publisher publication newspaper source_name media_name source domain
        jornal veiculo orgao publicacao fonte""",
    "country": "country source_country country_code pais",
    "lang": "lang language language_code lingua idioma",
}


def own_columns(columns: Mapping[str, str]) -> OwnColumns:
    for part, name in columns.items():
        if part not in _NAMES or not _key(name):
            raise InputError(
                f"--column takes PART=NAME, where PART is one of {', '.join(_NAMES)}; not {part!r}."
            )
    return tuple(columns.items())


@lru_cache(maxsize=256)
def match_columns(columns: tuple[str, ...], own: OwnColumns = ()) -> tuple[tuple[str, str], ...]:
    """Pairs of a part and a column that holds it, the best last so that it wins in a dict.

    Where the user names a column that is there, no other stands in for its empty cells.
    """
    keyed = {_key(column): column for column in reversed(columns)}
    chosen = {part: keyed[_key(name)] for part, name in own if _key(name) in keyed}
    usual = (
        (part, keyed[key])
        for key, part in reversed(_PARTS.items())
        if key in keyed and part not in chosen and keyed[key] not in chosen.values()
    )
    return *usual, *chosen.items()


def no_title(path: Path) -> InputError:
    return InputError(f'{path} has no title column; name one "title", or give --column title=NAME.')


def _key(name: str) -> str:
    return name_key(name).replace(" ", "")


_PARTS = {_key(name): part for part, names in _NAMES.items() for name in names.split()}

"""The names under which files keep the parts of an article."""

from functools import lru_cache

from detente.text import name_key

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


@lru_cache(maxsize=256)
def match_columns(columns: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Pairs of a part and a column that holds it, the best last so that it wins in a dict."""
    keyed = {_key(column): column for column in reversed(columns)}
    return tuple((part, keyed[key]) for key, part in reversed(_PARTS.items()) if key in keyed)


def _key(name: str) -> str:
    return name_key(name).replace(" ", "")


_PARTS = {_key(name): part for part, names in _NAMES.items() for name in names.split()}

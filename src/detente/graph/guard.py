"""Keeps a query from calling unlisted servers, and says why one did not parse.

Oxigraph has no switch for SERVICE, and its parser finds the keyword in places where a pattern
sees none (`1SERVICE<u>`, `FILTER(1<2)SERVICE#>`). So nothing here tries to recognise it. Instead
the parser never gets to read the word: one letter becomes a `\\u` escape, which means the same in
a string, an IRI or a comment, and is a syntax error anywhere else. The word is spared only
where a listed IRI follows it, which is then the one thing that the parser can call.
"""

import re
from collections.abc import Collection

# A variable or a prefixed name allows no escape, and needs none: the parser reads it to its end.
_NAME = r"[?$]\w+|:\w[\w-]*"

# These two only choose the wording, for a query that the parser has already refused.
_SERVICE_CLAUSE = re.compile(
    r"(?<![?$])service\s*(silent\s*)?(#.*\s*)?(<[^>\s]*>|[?$]\w+|[\w-]*:[\w-]*)\s*\{", re.IGNORECASE
)
_UPDATE = re.compile(
    r"(^|[>;])\s*(insert|delete|load|clear|drop|create|add|move|copy|with)\b",
    re.IGNORECASE | re.MULTILINE,
)

READ_ONLY = "The store is read-only here: only SELECT, ASK, CONSTRUCT and DESCRIBE are answered."


def without_service(sparql: str, *, but: Collection[str] = ()) -> str:
    """The same query if it calls only these endpoints, and otherwise one that does not parse."""
    if "service" not in sparql.lower():
        return sparql
    return re.sub(
        rf"(?P<spared>{'|'.join([_NAME, *map(_call_of, but)])})|(?i:service)",
        lambda found: found["spared"] or rf"\u{ord(found[0][0]):04X}{found[0][1:]}",
        sparql,
        flags=re.ASCII,
    )


def _call_of(endpoint: str) -> str:
    return rf"(?i:service[ \t\r\n]*(?:silent[ \t\r\n]*)?)<{re.escape(endpoint)}>"


def explain(sparql: str, error: SyntaxError, endpoints: Collection[str]) -> str:
    """One sentence for a parser error, whose own list of expected tokens mostly misleads."""
    unlisted = re.sub("|".join(map(_call_of, endpoints)), "", sparql)
    if _SERVICE_CLAUSE.search(unlisted):
        if endpoints:
            listed = " or ".join(f"<{endpoint}>" for endpoint in endpoints)
            return f"SERVICE is refused unless it calls {listed}, written just so."
        return "SERVICE is refused, since it would call another server; for names, use rdfs:label."
    if _UPDATE.search(sparql):
        return READ_ONLY
    message = " ".join(str(error).split())
    place = re.match(r"error at (\d+):(\d+)", message)
    where = f" near line {place[1]}, column {place[2]}" if place else ""
    if "Prefix not found" in message:
        return f"The query uses an unknown prefix{where}; declare it with PREFIX."
    if cause := re.search(r"\b[A-Z][a-z]* ?[A-Za-z]* [a-z]+ [A-Za-z*' ]{12,}", message):
        return f"The query is not valid SPARQL{where}: {cause[0].strip()}."
    return f"The query is not valid SPARQL{where}."

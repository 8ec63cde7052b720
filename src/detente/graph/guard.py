"""Keeps a query from calling other servers, and says why one did not parse.

Oxigraph has no switch for SERVICE, and its parser finds the keyword in places where a pattern
sees none (`1SERVICE<u>`, `FILTER(1<2)SERVICE#>`). So nothing here tries to recognise it. Instead
the parser never gets to read the word: one letter becomes a `\\u` escape, which means the same in
a string, an IRI or a comment, and is a syntax error anywhere else.
"""

import re

# A variable or a prefixed name allows no escape, and needs none: the parser reads it to its end.
_NAME_OR_WORD = re.compile(r"(?P<name>[?$]\w+|:\w[\w-]*)|service", re.IGNORECASE | re.ASCII)

# These two only choose the wording, for a query that the parser has already refused.
_SERVICE_CLAUSE = re.compile(
    r"(?<![?$])service\s*(silent\s*)?(#.*\s*)?(<[^>\s]*>|[?$]\w+|[\w-]*:[\w-]*)\s*\{", re.IGNORECASE
)
_UPDATE = re.compile(
    r"(^|[>;])\s*(insert|delete|load|clear|drop|create|add|move|copy|with)\b",
    re.IGNORECASE | re.MULTILINE,
)

READ_ONLY = "The store is read-only here: only SELECT, ASK, CONSTRUCT and DESCRIBE are answered."


def without_service(sparql: str) -> str:
    """The same query if it has no SERVICE clause, and otherwise one that does not parse."""
    return _NAME_OR_WORD.sub(
        lambda found: found["name"] or rf"\u{ord(found[0][0]):04X}{found[0][1:]}", sparql
    )


def explain(sparql: str, error: SyntaxError) -> str:
    """One sentence for a parser error, whose own list of expected tokens mostly misleads."""
    if _SERVICE_CLAUSE.search(sparql):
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

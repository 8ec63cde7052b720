"""The named queries: `.rq` files, with two additions to SPARQL.

`@name` or `@name(argument)` stands for `sparql/parts/name.rq`, with the argument in place of
`WHO`. `$option` stands for that option's RDF terms; a line whose option is not given is dropped.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from textwrap import indent

from pyoxigraph import Literal, NamedNode

from detente.errors import InputError
from detente.graph.vocabulary import PREFIXES

Terms = Mapping[str, Sequence[NamedNode | Literal]]

_FOLDER = Path(__file__).with_name("sparql")
_HEADER = re.compile(r"^#\+ (\w+): (.*)\n", re.MULTILINE)
_PART = re.compile(r"@(\w+)(?:\((\w+)\))?")
_OPTION = re.compile(r"\$(\w+)")
_SHORTENED = {
    prefix: re.compile(rf"<{re.escape(PREFIXES[prefix])}(\w+)>\Z")
    for prefix in ("wd", "dt", "p", "ps", "xsd")
}


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedQuery:
    """The `#+` lines at the top of a query's file fill these in."""

    name: str
    summary: str
    example: str
    """Options for the command line, on the Portuguese news."""
    options: frozenset[str]
    """Those in the template, less any that the file lists under `without`."""
    needs: tuple[tuple[str, ...], ...]
    """One option of each group must be given."""
    defaults: Mapping[str, str]
    gaps: tuple[tuple[str, str], ...]
    """Each fact that the answer rests on, and whose it is: the source's or the target's."""
    reads: str
    """The class of analysis results that it needs, such as "Camp"; empty if it reads stances."""
    template: str


def named_queries() -> list[NamedQuery]:
    return [named_query(name) for name in _names()]


@cache
def named_query(name: str) -> NamedQuery:
    if name not in _names():
        close = get_close_matches(name, _names(), n=1)
        mend = f"did you mean {close[0]}?" if close else "`detente query` lists them."
        raise InputError(f"There is no query named {name!r}; {mend}")
    content = template(name)
    header = {"needs": "", "without": "", "defaults": "", "gaps": "", "reads": ""}
    header |= dict(_HEADER.findall(content))
    return NamedQuery(
        name=name,
        summary=header["summary"],
        example=header["example"],
        options=frozenset(_OPTION.findall(content)) - set(header["without"].split()),
        needs=tuple(tuple(group.split("|")) for group in header["needs"].split()),
        defaults=({"hearsay": "without"} if "$hearsay" in content else {})
        | dict(re.findall(r"(\w+)=(\w+)", header["defaults"])),
        gaps=tuple(re.findall(r"(\w+)\((\w+)\)", header["gaps"])),
        reads=header["reads"],
        template=_HEADER.sub("", content),
    )


@cache
def template(path: str, argument: str = "") -> str:
    """A file under `sparql/`, with all its parts filled in."""
    content = (_FOLDER / f"{path}.rq").read_text("utf-8").replace("WHO", argument)
    return "\n".join(map(_with_parts, content.splitlines()))


def bind(sparql: str, terms: Terms) -> str:
    """Fill in a template. Only RDF terms get in, written and escaped by Oxigraph."""
    lines = (line for line in sparql.splitlines() if set(_OPTION.findall(line)) <= terms.keys())
    return "\n".join(_bound(line, terms) for line in lines)


def with_prefixes(sparql: str) -> str:
    """The query as other tools need it, declaring the prefixes that it uses."""
    used = (prefix for prefix in PREFIXES if re.search(rf"\b{prefix}:", sparql))
    return "".join(f"PREFIX {prefix}: <{PREFIXES[prefix]}>\n" for prefix in used) + "\n" + sparql


def _names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.rq"))


def _with_parts(line: str) -> str:
    margin = " " * (len(line) - len(line.lstrip()))
    return _PART.sub(
        lambda part: indent(template(f"parts/{part[1]}", part[2] or ""), margin).lstrip(), line
    )


def _bound(line: str, terms: Terms) -> str:
    separator = " " if "VALUES" in line else ", "
    return _OPTION.sub(lambda found: separator.join(map(_written, terms[found[1]])), line)


def _written(term: NamedNode | Literal) -> str:
    """Oxigraph's own spelling, with a prefix for an IRI that ends in a plain name."""
    written = str(term)
    for prefix, ending in _SHORTENED.items():
        written = ending.sub(rf"{prefix}:\1", written)
    return written

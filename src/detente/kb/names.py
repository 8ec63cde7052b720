"""Which of Wikidata's many aliases are names that news really uses."""

from collections.abc import Sequence

from detente.kb.kinds import Kind
from detente.text import name_key

# Nothing in a record tells "UAE" from "GER" or "USA" from "CHN", and a code that is taken for
# a name makes wrong edges ("IT", "CAN", "PT"), so countries' short forms are listed.
COUNTRY_INITIALS = frozenset(
    {"US", "USA", "EUA", "UK", "UAE", "EAU", "PRC", "RPC", "DPRK", "ROK", "DRC", "RDC"}
    | {"KSA", "NZ", "PNG", "FYROM", "USSR", "URSS", "GDR", "RDA", "FRG", "RFA", "EU", "UE"}
)


def usable_names(labels: Sequence[str], aliases: Sequence[str], *, kind: Kind) -> tuple[str, ...]:
    """The labels, then the aliases other than flags, codes and common words."""
    names = [*labels, *(alias for alias in aliases if _is_name(alias, kind))]
    return tuple(name for name in dict.fromkeys(names) if name_key(name))


def _is_name(alias: str, kind: Kind) -> bool:
    letters = "".join(filter(str.isalnum, alias))
    if len(letters) < 2 or alias.islower():
        return False
    if kind is Kind.COUNTRY and alias.isupper() and " " not in alias:
        return letters in COUNTRY_INITIALS
    return True

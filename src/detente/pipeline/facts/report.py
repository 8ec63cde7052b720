"""What a search for the rest of a list found, and which of it is new."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from detente.analysis.facts.identity import Roster
from detente.analysis.facts.ranking import BEST_SENTENCES
from detente.graph.candidates import Lead
from detente.records import Article, FactCandidate, Person

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    *("name", "qid", "rank", "score", "sentences", "round"),
    *(f"{part}_{n + 1}" for n in range(BEST_SENTENCES) for part in ("sentence", "date", "link")),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class FactsReport:
    name: str
    """The list's, in the graph."""
    leads: Sequence[Lead]
    """The new ones, or all if that was asked for; best first."""
    earlier: int
    """How many candidates stand from earlier runs."""
    found: Sequence[Person]
    """Those on the list whom the news names, and from whom the model learnt."""
    not_found: Sequence[Person]
    quickstatements: Sequence[str]
    """Empty unless a statement was given."""

    def rows(self) -> list[list[object]]:
        """The cells under `COLUMNS`."""
        return list(map(_row, self.leads))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows(), columns=list(COLUMNS))


def choose_leads(
    ranked: Sequence[FactCandidate], shown: Mapping[Person, int], *, top: int
) -> tuple[list[Lead], list[Lead]]:
    """Those in the top who were never shown, and those shown before, wherever they now rank."""
    ranks = {candidate.person: rank for rank, candidate in enumerate(ranked, 1)}
    roster, rounds = Roster(ranks), dict[Person, int]()
    for person, number in shown.items():
        # Later news may have given them a fuller name, or a QID.
        same = [person] if person in ranks else roster.matches(person)
        if same:
            rounds.setdefault(min(same, key=ranks.__getitem__), number)
    latest = max(shown.values(), default=0) + 1
    leads = [Lead(each, ranks[each.person], rounds.get(each.person, latest)) for each in ranked]
    return (
        [lead for lead in leads[:top] if lead.round == latest],
        [lead for lead in leads if lead.round < latest],
    )


def _row(lead: Lead) -> list[object]:
    candidate, person = lead.candidate, lead.candidate.person
    cells: list[object] = [person.name, person.id, lead.rank, round(candidate.score, 4)]
    cells += [candidate.sentences, lead.round]
    for _, sentence in candidate.best:
        cells += [sentence.text, _date(sentence.article), sentence.article.url]
    return cells + [None] * (len(COLUMNS) - len(cells))


def _date(article: Article) -> str | None:
    if not article.date:
        return None
    return f"by {article.date}" if article.date_is_capture else str(article.date)

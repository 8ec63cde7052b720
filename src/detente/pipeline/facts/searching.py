"""Finding the rest of a list in a store's news."""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from detente.analysis.facts.identity import Roster, merge_spellings
from detente.analysis.facts.masking import mask
from detente.analysis.facts.ranking import FOLDS, RECIPES, Labels, Model, Recipe, rank
from detente.analysis.facts.repeats import without_repeats
from detente.errors import InputError
from detente.files import File
from detente.graph.writer import GraphWriter
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.pipeline.facts import lists
from detente.pipeline.facts.people import Keywords, PeopleFinder
from detente.pipeline.facts.quickstatements import Claim, commands
from detente.pipeline.facts.report import FactsReport, choose_leads
from detente.pipeline.inspecting import opened_news
from detente.pipeline.options import Options
from detente.pipeline.summary import Monitor
from detente.records import FactCandidate, Person, PersonSentence
from detente.settings import DEFAULT_STORE
from detente.text import tidy

_ARTICLES_PER_CHUNK = 2_000
_FEW_EXAMPLES = 10


def find_facts(
    known: File | Iterable[str] = (),
    *,
    sparql: str | None = None,
    name: str | None = None,
    keywords: str | Iterable[str] = (),
    store: File = DEFAULT_STORE,
    top: int = 100,
    everyone: bool = False,
    statement: str | None = None,
    model: Model = "logistic",
    labels: Labels = "soft",
    options: Options | None = None,
) -> FactsReport:
    """Rank the people who may belong on a list, and keep the `top` in the graph as candidates.

    The list is `known`, a sheet or some names, or else what `sparql` selects. The report has only
    those whom no earlier run under this `name` gave, unless `everyone` is asked for.
    `statement`, such as "P1196=Q149086", has it hold QuickStatements too.
    """
    options, store = options or Options(), Path(store)
    wanted = Keywords(keywords.split(",") if isinstance(keywords, str) else keywords)
    claim, recipe = Claim.parse(statement) if statement else None, _recipe(model, labels)
    if top < 1:
        raise InputError(f"--top is {top}, but must be at least 1.")
    listed, origin = _read_list(known, sparql, store, options)
    name = _list_name(name, known)
    with GraphWriter(store) as graph:
        if not (store / LEDGER_FILE).exists():
            raise InputError(f"The store in {store} holds no news; add some with `detente build`.")
        with opened_news(store, options) as (ledger, setup):
            finder = PeopleFinder(setup, wanted)
            sentences = _read_news(ledger, finder, options.monitor)
        listed = list(dict.fromkeys(map(finder.identify, listed)))
        matches = Roster(listed).recognise(each.person for each in sentences)
        found = set(itertools.chain(*matches.values()))
        _check_examples(len(found), origin, wanted, options.monitor)
        ranked = _rank(sentences, matches, recipe, options)
        new, earlier = choose_leads(ranked, graph.candidates_shown(name), top=top)
        graph.replace_candidates(name, new + earlier)
        graph.publish()
    leads = sorted(new + earlier, key=lambda lead: lead.rank) if everyone else new
    candidates = (lead.candidate for lead in leads)
    return FactsReport(
        name=name,
        leads=leads,
        earlier=len(earlier),
        found=[person for person in listed if person in found],
        not_found=[person for person in listed if person not in found],
        quickstatements=list(commands(candidates, claim, setup.kb)) if claim else [],
    )


def _recipe(model: Model, labels: Labels) -> Recipe:
    if (model, labels) not in RECIPES:
        raise InputError("The model must be logistic or cnn, and the labels soft or hard.")
    return RECIPES[model, labels]


def _read_list(
    known: File | Iterable[str], sparql: str | None, store: Path, options: Options
) -> tuple[list[Person], str]:
    """The people, and what to call them in an error."""
    if sparql and known:
        raise InputError("Give the list as names or as a query, but not both.")
    if sparql:
        return lists.from_query(sparql, store, options.settings), "the query's result"
    if isinstance(known, str | os.PathLike):
        return lists.from_sheet(Path(known)), str(known)
    return lists.from_names(known), "the list"


def _list_name(name: str | None, known: object) -> str:
    if name is None and isinstance(known, str | os.PathLike):
        name = Path(known).stem
    if not (name := tidy(name or "").lower()):
        raise InputError("The list needs a name, by which later runs know it; give --name.")
    return name


def _read_news(ledger: Ledger, finder: PeopleFinder, monitor: Monitor) -> list[PersonSentence]:
    numbers, sentences, done = ledger.numbers(), list[PersonSentence](), 0
    for chunk in ledger.chunks(numbers, _ARTICLES_PER_CHUNK):
        monitor.advance("Looking for people", done, len(numbers))
        sentences += finder.sentences(articles := chunk.articles())
        done += len(articles)
    return without_repeats(merge_spellings(sentences))


def _check_examples(count: int, origin: str, keywords: Keywords, monitor: Monitor) -> None:
    if not count:
        where = "a sentence with a keyword" if keywords else "the store's news"
        mend = "give more keywords" if keywords else "add news of their time"
        raise InputError(
            f"No one in {origin} is named in {where}, so there is nothing to learn from; "
            f"write the names as the news does, or {mend}."
        )
    if count < _FEW_EXAMPLES:
        monitor.warn(f"The news names only {count} of those on the list, so expect a poor ranking.")


def _rank(
    sentences: Sequence[PersonSentence],
    matches: Mapping[Person, list[Person]],
    recipe: Recipe,
    options: Options,
) -> list[FactCandidate]:
    sentences = [each for each in sentences if each.person in matches]
    if sum(not listed for listed in matches.values()) < 2:
        raise InputError(
            "The news names fewer than two people who are not on the list, so there is no one "
            "to compare; add news, or give more keywords."
        )
    options.monitor.advance(f"Parsing {len(sentences):,} sentences", 0)
    model = recipe.classifier(mask(sentences, settings=options.settings), options.settings)
    is_listed = np.array([bool(matches[each.person]) for each in sentences])
    return rank(
        sentences, is_listed, model, recipe, lambda n: options.monitor.advance("Training", n, FOLDS)
    )

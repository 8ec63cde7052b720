"""Who feels what about whom, in the sentences of Park, Pan and Joo (2021)."""

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.beliefs.scores import precision_recall_f1
from detente.extraction.beliefs.affect import Rule
from detente.extraction.beliefs.model import BeliefModel
from detente.extraction.beliefs.names import Names
from detente.extraction.beliefs.scopes import find_scopes
from detente.extraction.beliefs.states import TRUSTED_RULES, StateFinder
from detente.extraction.beliefs.training.lessons import parse_texts
from detente.extraction.training.labelled import read_examples
from detente.models.adapter import Adapter, Label
from detente.models.encoding import Context
from detente.models.runtime import PairClassifier
from detente.private_states import Span, Value
from detente.records import Mention

VADER_IS_SURE = 0.5


def measure(run):
    name = "park_valid.jsonl" if run.split == "dev" else "park_test.jsonl"
    examples = [each for each in read_examples(run.data / "stance" / name) if each.spans]
    wanted = {(i, each.target) for i, each in enumerate(examples) if each.target != Label.OTHER}

    def row(name, labels):
        found = {(i, label) for i, own in enumerate(labels) for label in own} - {
            (i, Label.OTHER) for i in range(len(examples))
        }
        return name, len(found), *precision_recall_f1(len(found & wanted), len(found), len(wanted))

    yield f"{len(wanted):,} sentiments", "found", "precision", "recall", "F1"
    vader = SentimentIntensityAnalyzer()
    tones = [vader.polarity_scores(each.text)["compound"] for each in examples]
    yield row("VADER alone", ([_label(0, t > 0)] * (abs(t) >= VADER_IS_SURE) for t in tones))
    reader = BeliefModel("adapter", folder=run.weights, settings=run.settings).reader("en")
    parsed = parse_texts([each.text for each in examples], settings=run.settings)
    finders = [_finder(each, own[0], reader) for each, own in zip(examples, parsed, strict=True)]
    for rules in (*([rule] for rule in Rule), TRUSTED_RULES, list(Rule)):
        labels = (_felt(e, finder, rules) for e, finder in zip(examples, finders, strict=True))
        yield row(f"calculus: {', '.join(rules)}", labels)
    classifier = PairClassifier(Adapter.from_disk(), settings=run.settings)
    chances = classifier.predict([Context.around(each.text, *each.spans) for each in examples])
    yield row("stance adapter, likeliest class", ([Label(best)] for best in chances.argmax(axis=1)))


def _finder(example, paragraph, reader):
    mentions = [
        Mention(text=example.text[start:end], field="title", start=start, end=end)
        for start, end in example.spans
        if end <= paragraph.span.end
    ]
    names = Names(paragraph, mentions)
    return StateFinder(names, find_scopes(names, reader), None)


def _felt(example, finder, rules):
    """Only a feeling of one marked name about the other has a label to compare with."""
    spans = [Span(*span) for span in example.spans]
    return [
        _label(holder, state.value is Value.POSITIVE)
        for state in finder.sentiments(rules)
        for holder in (0, 1)
        if state.source.span and state.source.span.overlap(spans[holder])
        if state.target.span == spans[1 - holder]
    ]


def _label(holder, is_positive):
    return Label[f"ENT{holder + 1}_{'SUPPORTS' if is_positive else 'OPPOSES'}_ENT{2 - holder}"]

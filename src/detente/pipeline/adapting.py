"""Teaching the model and the linker from a user's own labels and corrections."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from detente.errors import InputError
from detente.extraction.stance.model import StanceModel
from detente.extraction.training.adapting import adapt_adapter, split
from detente.extraction.training.calibration import calibrate
from detente.extraction.training.labelled import LABELS, Example, read_examples, training_pairs
from detente.extraction.training.scoring import TYPE_F1, judge_examples, score_stances
from detente.graph.corrections.storing import read_corrections
from detente.graph.snapshots import Snapshot
from detente.linking.aliases import write_aliases
from detente.linking.learning import LabelledName, learn_aliases
from detente.models.adapter import Adapter
from detente.news.dates import parse_date
from detente.news.languages import language_code
from detente.pipeline.evaluation import language_of
from detente.pipeline.review.claims import UNKNOWN_ACTOR
from detente.pipeline.workers.local import cores
from detente.records import LANGUAGES, Correction, Polarity
from detente.settings import Settings

ALIASES_FILE = "learnt-aliases.csv"

_LEAST_ROWS = 40
# With fewer held-out rows than this, a threshold chosen on them would be mostly chance.
_LEAST_TO_CALIBRATE = 50
_VERBS = {Polarity.SUPPORT: "supports", Polarity.OPPOSITION: "opposes"}
_MUTUAL = {Polarity.SUPPORT: "mutual_agreement", Polarity.OPPOSITION: "mutual_opposition"}


def own_examples(files: Sequence[Path], store: Path | None) -> dict[str, list[Example]]:
    """Labelled rows and the store's standing corrections, by language."""
    by_language = defaultdict(list)
    for path in files:
        examples = read_examples(path, labels=LABELS)
        usual = language_of(examples)
        for example in examples:
            _check_date(example, path)
            by_language[language_code(example.row.get("lang") or "") or usual].append(example)
    if store:
        with Snapshot(store) as snapshot:
            corrections = read_corrections(snapshot.store)
        for correction in {(c.sentence, c.place[1:]): c for c in corrections}.values():
            if correction.verdict != UNKNOWN_ACTOR:  # Only its link was wrong, not its stance.
                by_language[correction.lang].append(_as_example(correction))
    if others := by_language.keys() - set(LANGUAGES):
        raise InputError(
            f"Some rows seem to be in {min(others)}; give each row its lang, en or pt."
        )
    return by_language


def adapt(
    examples: dict[str, list[Example]],
    out: Path,
    *,
    start: Adapter,
    settings: Settings,
    report: Callable[[str], None],
) -> Adapter:
    """Write an adapter to `out`, and say how it and `start` do on rows that it did not learn."""
    usable = sum(len(training_pairs(rows)) for rows in examples.values())
    if usable < _LEAST_ROWS:
        raise InputError(
            f"Training needs {_LEAST_ROWS} rows with both names in their text and a one-way or "
            f"neutral label, and there are {usable}."
        )
    if out.resolve() == start.folder.resolve():
        raise InputError(f"Training would overwrite the model in {out}; name another with --out.")
    parts = {lang: split(rows) for lang, rows in examples.items()}
    checked = {lang: held_out for lang, (_, held_out) in parts.items() if held_out}
    before = dict(_scores(StanceModel(start, settings=settings, threads=cores()), checked))
    learnt = {lang: rows for lang, (rows, _) in parts.items()}
    adapter = adapt_adapter(start, learnt, out, settings=settings, report=report)
    model = StanceModel(adapter, settings=settings, threads=cores())
    for lang, after in _scores(model, checked):
        report(
            f"Macro-F1 on {len(checked[lang]):,} held-out rows in {lang}: "
            f"{before[lang]:.3f} before, {after:.3f} now."
        )
    calibrations = dict(adapter.calibrations)
    for lang, rows in checked.items():
        if len(rows) >= _LEAST_TO_CALIBRATE:
            calibrations[lang] = calibrate(model, rows, lang, otherwise=calibrations[lang])
    adapter = replace(adapter, calibrations=calibrations)
    adapter.to_disk()
    return adapter


def keep_learnt_aliases(examples: dict[str, list[Example]], out: Path) -> int:
    """Write what the rows' QIDs say of their names as an alias file; returns how many."""
    names = (name for rows in examples.values() for each in rows for name in _names(each))
    if aliases := learn_aliases(names):
        write_aliases(out / ALIASES_FILE, aliases)
    return len(aliases)


def _check_date(example: Example, path: Path) -> None:
    """Now, and not after the training."""
    try:
        list(_names(example))
    except InputError as error:
        raise InputError(f"{path}, the row of {example.text!r}: {error}.") from error


def _scores(model: StanceModel, checked: dict[str, list[Example]]) -> Iterator[tuple[str, float]]:
    for lang, rows in checked.items():
        yield lang, score_stances(rows, judge_examples(model, rows, lang))[TYPE_F1]


def _names(example: Example) -> Iterator[LabelledName]:
    for role, span in (("ent1", example.ent1), ("ent2", example.ent2)):
        if span and (qid := example.qid(role)):
            date = parse_date(str(example.row["date"])) if example.row.get("date") else None
            yield LabelledName(example.text[slice(*span)], qid, date)


def _as_example(correction: Correction) -> Example:
    polarity = correction.polarity
    names = {"ent1": correction.source, "ent2": correction.target}
    source, target = (
        (name.start - correction.start, name.end - correction.start) for name in names.values()
    )
    if polarity is None:
        return Example(correction.sentence, source, target, "other", {})
    label = _MUTUAL[polarity] if correction.is_mutual else f"ent1_{_VERBS[polarity]}_ent2"
    row = {f"{role}_id": name.id for role, name in names.items()} | {"date": correction.date}
    return Example(correction.sentence, source, target, label, row)

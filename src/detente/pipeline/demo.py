"""The bundled sample of news."""

from pathlib import Path

from detente.errors import StoreError
from detente.graph.layout import FORMAT_FILE
from detente.news.ledger import LEDGER_FILE, Ledger
from detente.pipeline.building import build
from detente.pipeline.options import Options
from detente.pipeline.summary import Summary

DEMO_NEWS = Path(__file__).parent / "demo_news.csv"


def build_demo(store: Path, *, options: Options) -> Summary:
    """Build the sample, unless that would mix it into the user's own work."""
    if _holds_other_work(store):
        raise StoreError(
            f"The store in {store} holds your own data; give the demo another folder with --store."
        )
    return build(DEMO_NEWS, store=store, options=options)


def _holds_other_work(store: Path) -> bool:
    if not (store / LEDGER_FILE).exists():
        return (store / FORMAT_FILE).exists()
    with Ledger(store / LEDGER_FILE) as ledger:
        return any(Path(source).name != DEMO_NEWS.name for source in ledger.sources())

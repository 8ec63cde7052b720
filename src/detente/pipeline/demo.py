"""The bundled sample of news, which must never mix with a user's own."""

from pathlib import Path

from detente.errors import StoreError
from detente.graph.snapshots import Snapshot, is_published
from detente.news.ledger import LEDGER_FILE, Ledger

DEMO_NEWS = Path(__file__).parent / "demo_news.csv"
DEMO_OUTLET = "Written for the Detente demo"


def refuse_other_work(store: Path) -> None:
    if _holds_other_work(store):
        raise StoreError(
            f"The store in {store} holds your own data; give the demo another folder with --store."
        )


def _holds_other_work(store: Path) -> bool:
    if (store / LEDGER_FILE).exists():
        with Ledger(store / LEDGER_FILE) as ledger:
            if outlets := ledger.outlets():
                return outlets != {DEMO_OUTLET}
    if not is_published(store):
        return False
    with Snapshot(store) as snapshot:
        return any(snapshot.store)

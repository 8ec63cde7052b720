"""The one writer of a store folder: what it writes, and what it needs to read for that."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pyoxigraph import Quad

from detente.files import replacing
from detente.graph import removing
from detente.graph.articles import extraction_quads, run_quads, stored_article_quads
from detente.graph.beliefs import state_quads, stored_state_quads
from detente.graph.candidates import Lead, list_node, list_quads, rounds_shown, stored_list_quads
from detente.graph.changes import add_quads
from detente.graph.corrections.applying import corrected
from detente.graph.corrections.storing import (
    StoredCorrections,
    correction_quads,
    read_corrections,
    rewritten_quads,
)
from detente.graph.facts import entity_quads, stored_entity_quads
from detente.graph.layout import FACTS_FILE
from detente.graph.live import LiveGraph
from detente.graph.passages import StoredPassage, count_passages, passages_of, read_passages
from detente.graph.politiquices.repeats import repeated_quads
from detente.graph.results import drop_results
from detente.graph.vocabulary import DT, PROV, RDF, WD, own_iri
from detente.kb.base import KnowledgeBase
from detente.private_states import Findings
from detente.records import Correction, Extraction, Person, Run
from detente.text import digest

ENTITIES_PER_CHANGE = 1_000
ARTICLES_PER_REMOVAL = 2_000


class GraphWriter(LiveGraph):
    def holds(self, kb: KnowledgeBase) -> bool:
        return self._read_facts_file()[0] == kb.digest

    def set_knowledge_base(self, kb: KnowledgeBase) -> None:
        """Bring the facts in line with `kb`, rewriting only the entities that have changed."""
        kb_digest, written = self._read_facts_file()
        if kb_digest == kb.digest:
            return
        wanted = {qid: digest(entity) for qid, entity in kb.items()}
        stale = [qid for qid in written | wanted if written.get(qid) != wanted.get(qid)]
        # Noted first, so that whatever follows an interruption rewrites these too.
        self._write_facts_file("", written | dict.fromkeys(stale, ""))
        for start in range(0, len(stale), ENTITIES_PER_CHANGE):
            qids = stale[start : start + ENTITIES_PER_CHANGE]
            self._change(
                old={quad for qid in qids for quad in stored_entity_quads(self._store, WD[qid])},
                new={quad for qid in qids if qid in kb for quad in entity_quads(kb[qid])},
            )
        self._write_facts_file(kb.digest, wanted)

    def replace(self, extractions: Sequence[Extraction], run: Run) -> None:
        """Atomically put these in the place of whatever the graph held for their articles."""
        corrections = StoredCorrections(self._store)
        new: set[Quad] = set()
        for found in extractions:
            own = corrections.of(found.article)
            new.update(quad for correction in own for quad in correction_quads(correction))
            if passages := corrected(found.passages, own):
                new.update(extraction_quads(replace(found, passages=tuple(passages)), run))
        is_used = any(quad.predicate == PROV.wasGeneratedBy for quad in new)
        if is_used and not self.describes(own_iri("run", run.id)):
            new.update(run_quads(run))
        self._change_articles((found.article.id for found in extractions), new)

    def replace_states(self, findings: Sequence[Findings], run: Run) -> None:
        """Atomically put these in the place of their documents' private states."""
        articles = (own_iri("article", each.document) for each in findings)
        old = {quad for node in articles for quad in stored_state_quads(self._store, node)}
        new = {q for each in findings for state in each.states for q in state_quads(state, run)}
        if new and not self.describes(own_iri("run", run.id)):
            new.update(run_quads(run))
        self._change(old=old, new=new)

    def remove(self, article_ids: Iterable[str]) -> None:
        """Take out these articles, each whole, with their passages and stances."""
        rest = iter(article_ids)
        while batch := list(islice(rest, ARTICLES_PER_REMOVAL)):
            self._change_articles(batch, set())

    def purge(self, article_ids: Sequence[str], *, corrections_to: Path) -> int:
        """Take out all else that rests on removed articles. Returns how many corrections went."""
        corrections = removing.correction_quads_of(self._store, article_ids)
        if corrections:
            with self._reporting_disk_errors(), replacing(corrections_to) as draft:
                earlier = corrections_to.read_bytes() if corrections_to.exists() else b""
                draft.write_bytes(earlier + "".join(f"{q} .\n" for q in corrections).encode())
        self._change(old=corrections | removing.derived_quads(self._store, article_ids), new=set())
        return len({quad.subject for quad in corrections})

    def articles_called(self, name: str) -> set[str]:
        return removing.articles_called(self._store, name)

    def articles_of_outlet(self, outlet: str) -> set[str]:
        return removing.articles_of_outlet(self._store, outlet)

    def count_stances(self) -> int:
        return sum(1 for _ in self._store.quads_for_pattern(None, RDF.type, DT.Stance))

    def add(self, quads: Iterable[Quad]) -> None:
        """Add whole stances, articles and entities that are RDF already, less any repeats."""
        new = set(quads)
        self._change(old=set(), new=new)
        newcomers = {quad.subject for quad in new}
        self._change(old=repeated_quads(self._store, newcomers=newcomers), new=set())
        self._apply_corrections(StoredCorrections(self._store).by_article, set())

    def correct(self, corrections: Sequence[Correction]) -> None:
        """Atomically keep these and apply them. From now on they override whatever is written."""
        stored = StoredCorrections(self._store).by_article
        by_article = {each.article: list(stored[each.article]) for each in corrections}
        for correction in corrections:
            by_article[correction.article].append(correction)
        self._apply_corrections(by_article, {q for c in corrections for q in correction_quads(c)})

    def corrections(self) -> list[Correction]:
        return read_corrections(self._store)

    def replace_results(self, analysis: Set[Quad], results: Iterable[Quad]) -> None:
        """Put these in the place of all earlier results; `analysis` is their `dt:Analysis` node."""
        self._change(old=self.analysis(), new=set())
        self._unpublished = True
        with self._reporting_disk_errors():
            drop_results(self._store)
            self._quads_written += add_quads(self._store, results)
        self._change(old=set(), new=set(analysis))

    def replace_candidates(self, name: str, leads: Iterable[Lead]) -> None:
        """Atomically put these in the place of the named list's candidates."""
        old = stored_list_quads(self._store, list_node(name))
        self._change(old=set(old), new=set(list_quads(name, leads)))

    def candidates_shown(self, name: str) -> dict[Person, int]:
        return rounds_shown(self._store, name)

    def passages(self) -> Iterator[StoredPassage]:
        return read_passages(self._store)

    def passages_of(self, article: str) -> list[StoredPassage]:
        return passages_of(self._store, article)

    def count_passages(self) -> int:
        return count_passages(self._store)

    def _change_articles(self, article_ids: Iterable[str], new: set[Quad]) -> None:
        articles = filter(self.describes, (own_iri("article", each) for each in article_ids))
        old = {quad for node in articles for quad in stored_article_quads(self._store, node)}
        self._change_passages(old, new)

    def _apply_corrections(
        self, by_article: Mapping[str, Sequence[Correction]], records: set[Quad]
    ) -> None:
        old, new = set(), set(records)
        for article, corrections in by_article.items():
            before, after = rewritten_quads(self._store, article, corrections)
            old |= before
            new |= after
        self._change_passages(old, new)

    def _change_passages(self, old: set[Quad], new: set[Quad]) -> None:
        if not old <= new:
            old |= self.analysis()  # Any result may rest on what goes.
        self._change(old=old, new=new)

    def _read_facts_file(self) -> tuple[str, dict[str, str]]:
        """The digest of the knowledge base that the graph holds, and of each of its entities."""
        path = self.directory / FACTS_FILE
        if not path.exists():
            return "", {}
        content = json.loads(path.read_bytes())
        return content["digest"], content["entities"]

    def _write_facts_file(self, kb_digest: str, entities: dict[str, str]) -> None:
        with self._reporting_disk_errors(), replacing(self.directory / FACTS_FILE) as draft:
            draft.write_text(json.dumps({"digest": kb_digest, "entities": entities}))

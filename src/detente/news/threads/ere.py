"""Rich ERE annotations: the entities, events and relations of a thread, by offset."""

from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder

from detente.errors import InputError
from detente.news.documents import Annotation, Document
from detente.news.threads.markup import Characters, Markup, Opening
from detente.private_states import Kind, Span, Voice
from detente.text import tidy

# A relation is marked true or false, where an event has one of three words.
_REALIS = {"true": "actual", "false": "other"}


class RichEre:
    def __init__(self, markup: Markup) -> None:
        self.name = markup.name
        builder = TreeBuilder()
        builder.start("file", {})
        for event in markup.events:
            if isinstance(event, Opening):
                builder.start(event.tag, event.attributes)
            elif isinstance(event, Characters):
                builder.data(event.text)
            else:
                builder.end(event.tag)
        self._root = next(builder.end("file").iter("deft_ere"))
        self.document = self._root.get("doc_id", "")

    def annotate(self, thread: Document, markup: Markup) -> Document:
        """The thread with these as its targets, and with ids for the authors that are marked."""
        annotations = tuple(self._annotations(markup))
        ids = {each.span: each.id for each in annotations if each.kind == "entity"}

        def identified(voice: Voice) -> Voice:
            return replace(voice, ere_id=ids.get(voice.span)) if voice.span else voice

        turns = (turn._replace(voices=tuple(map(identified, turn.voices))) for turn in thread.turns)
        return replace(thread, turns=tuple(turns), annotations=annotations)

    def _annotations(self, markup: Markup) -> Iterator[Annotation]:
        spans = {}
        for tag in ("entity_mention", "filler"):
            for mention in self._root.iter(tag):
                words = mention.findtext("mention_text", mention.text or "")
                spans[mention.get("id")] = span = self._span(mention, words, markup)
                if tag == "entity_mention":
                    yield Annotation(mention.get("id", ""), "entity", span)
        kinds: tuple[Kind, ...] = ("event", "relation")
        for kind in kinds:
            for mention in self._root.iter(f"{kind}_mention"):
                realis = mention.get("realis", "").lower()
                trigger, last = mention.find("trigger"), mention.find("rel_arg2")
                if trigger is not None:
                    span = self._span(trigger, trigger.text or "", markup)
                elif last is not None and (named := _argument(last)) in spans:
                    span = spans[named]
                else:
                    raise self._flaw(mention, "has no trigger or argument; export it again")
                yield Annotation(mention.get("id", ""), kind, span, _REALIS.get(realis, realis))

    def _span(self, element: Element, words: str, markup: Markup) -> Span:
        """Offsets that are out by a little would pin beliefs on the wrong words, so check them."""
        try:
            start = int(element.get("offset", ""))
            span = Span(start, start + int(element.get("length", "")))
        except ValueError:
            raise self._flaw(element, "needs a whole offset and length") from None
        found = tidy(unescape(span.of(markup.raw)))
        if not found or span.start < 0 or found != tidy(unescape(words)):
            raise self._flaw(
                element,
                f"puts {tidy(words)[:40]!r} at offset {start}, where {markup.name} has "
                f"{found[:40]!r}; give the very file that was annotated",
            )
        return span

    def _flaw(self, element: Element, what: str) -> InputError:
        return InputError(f"{self.name}: {element.get('id', f'a <{element.tag}>')} {what}.")


def _argument(element: Element) -> str | None:
    return element.get("entity_mention_id") or element.get("filler_id")

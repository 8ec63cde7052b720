"""Private states as the BeSt XML of the TAC 2016 belief and sentiment evaluation."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from detente.files import File, replacing
from detente.private_states import Findings, Kind, PrivateState, Span, Target, Value

_GROUPS: dict[Kind, str] = {"entity": "entities", "relation": "relations", "event": "events"}
_NOT_IN_A_FILE_NAME = re.compile(r"[^\w-]+")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LONGEST_NAME = 50


def write_best(findings: Iterable[Findings], folder: File) -> list[Path]:
    """A file for each document, `NAME.best.xml`, in a folder that is created if need be."""
    paths: dict[str, Path] = {}
    for found in findings:
        Path(folder).mkdir(parents=True, exist_ok=True)
        name = _NOT_IN_A_FILE_NAME.sub("_", found.name)[:_LONGEST_NAME]
        if not name or name.lower() in paths:
            name += f"-{found.document}"
        paths[name.lower()] = path = Path(folder, f"{name}.best.xml")
        root = _document(found)
        indent(root)
        with replacing(path) as draft:
            ElementTree(root).write(draft, encoding="utf-8", xml_declaration=True)
    return list(paths.values())


def _document(found: Findings) -> Element:
    root = Element("committed_belief_doc", id=found.name)
    for family in ("belief", "sentiment"):
        section = SubElement(root, f"{family}_annotations")
        groups = {
            kind: SubElement(section, tag)
            for kind, tag in _GROUPS.items()
            if family == "sentiment" or kind != "entity"
        }
        lists: dict[tuple[Kind, Span, str | None], Element] = {}
        for state in found.states:
            if state.value.is_sentiment == (family == "sentiment"):
                target = state.target
                if (key := (target.kind, target.span, target.ere_id)) not in lists:
                    lists[key] = SubElement(_target(groups[target.kind], target), f"{family}s")
                _state(lists[key], state)
    return root


def _target(group: Element, target: Target) -> Element:
    if target.kind == "entity":
        element = SubElement(group, "entity", _place(target.ere_id, target.span))
        SubElement(element, "text").text = _NOT_IN_XML.sub("", target.text)
    else:
        element = SubElement(group, target.kind, _place(target.ere_id, None))
        trigger = SubElement(element, "trigger", _place(None, target.span))
        trigger.text = _NOT_IN_XML.sub("", target.trigger)
    return element


def _state(parent: Element, state: PrivateState) -> None:
    polarity = "neg" if state.is_negated or state.value is Value.NEGATIVE else "pos"
    kind = {} if state.value.is_sentiment else {"type": state.value.lower()}
    element = SubElement(
        parent, parent.tag.removesuffix("s"), kind, polarity=polarity, sarcasm="no"
    )
    # BeSt gives no source where it is the document's unnamed author.
    if state.source.span or state.via:
        source = SubElement(element, "source", _place(state.source.ere_id, state.source.span))
        source.text = _NOT_IN_XML.sub("", state.source.text)


def _place(ere_id: str | None, span: Span | None) -> dict[str, str]:
    offsets = {"offset": str(span.start), "length": str(span.end - span.start)} if span else {}
    return ({"ere_id": ere_id} if ere_id else {}) | offsets

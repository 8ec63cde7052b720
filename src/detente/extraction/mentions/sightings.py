"""The evidence about names that rules alone can gather, fast enough for a whole archive."""

from detente.extraction.mentions.finder import mentions_in
from detente.extraction.mentions.gazetteer import Sort
from detente.extraction.mentions.lexicon import introduces_place
from detente.extraction.mentions.sentences import Sentence
from detente.text import name_key


def full_names(sentences: list[Sentence], lang: str) -> set[str]:
    """The names of bodies, and those of people in more than one word, known or not."""
    names: set[str] = set()
    for sentence in sentences:
        hits = sentence.hits
        names.update(sentence.text[hit.start : hit.end] for hit in hits if hit.sort is Sort.BODY)
        if any(hit.sort in (Sort.PERSON, Sort.PART) for hit in hits):
            names.update(m.text for m in mentions_in(sentence, lang) if " " in m.text)
    return names


def place_names(sentences: list[Sentence], lang: str) -> set[str]:
    """Surnames that are used as places: "in Orlando" is no sighting of Minister Orlando."""
    return {
        name_key(sentence.text[start:end])
        for sentence in sentences
        for start, end, sort in sentence.hits
        if sort is Sort.PART
        and introduces_place(sentence.plain[:start], lang)
        and not sentence.text.startswith(("'", "’"), end)
    }

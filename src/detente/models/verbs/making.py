"""Rebuild the bundled tables of verbs from spaCy's vectors and WordNet.

    python -m detente.models.verbs.making EN_CORE_WEB_LG PT_CORE_NEWS_MD wn-data-por.tab

It needs `nltk`, with its `wordnet` data. The sources come to most of a gigabyte, and
the pipelines that Detente downloads cannot stand in for them: those prune their vectors to
20,000, so that "agree" and "reject" share one, and so do "criticar" and "elogiar".
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from nltk.corpus import wordnet  # type: ignore
from spacy.vocab import Vocab

from detente.models.verbs.lexicon import TABLES, Vectors, unit_rows

_VERBS = 4_000
_DIMENSIONS = 96
# The antonym of a rare sense is mostly wrong, and a true antonym is used much as the verb is.
_SENSES = 3
_LEAST_SIMILARITY = 0.3
_PORTUGUESE_ENDINGS = {
    "ar": "ar a am ou aram ava avam ará arão aria ado ada ados ando e em asse amos",
    "er": "er e em eu eram ia iam erá erão eria ido ida idos endo a am esse emos",
    "ir": "ir e em iu iram ia iam irá irão iria ido ida idos indo a am isse imos",
    "or": "or õe õem ôs useram unha unham orá orão oria osto osta ondo onha onham omos",
}


def write_table(lang: str, vocab: Vocab) -> None:
    words = [vocab.strings[key] for key in vocab.vectors.key2row]
    rank = {word: place for place, word in enumerate(words) if word.isalpha() and word.islower()}
    # A gerund's frequency is the verb's own, while "house" and "mar" are common as nouns.
    gerunds = _english_gerunds(rank) if lang == "en" else _portuguese_gerunds(rank)
    verbs = list(dict.fromkeys(verb for verb in gerunds if verb in rank))[:_VERBS]
    vectors = np.array([_vector(verb, lang, vocab) for verb in verbs])
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    by_verb = dict(zip(verbs, vectors, strict=True))
    lines = (f"{verb}\t{_antonym(verb, lang, by_verb)}".strip() + "\n" for verb in verbs)
    (TABLES / f"{lang}.tsv").write_text("".join(lines), encoding="utf-8")
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False).Vh[:_DIMENSIONS].T
    scale = 127 / np.abs(vectors).max(axis=1, keepdims=True)
    np.save(TABLES / f"{lang}.npy", (vectors * scale).round().astype(np.int8))


def _english_gerunds(words: dict[str, int]) -> Iterator[str]:
    verbs = set(wordnet.all_lemma_names(wordnet.VERB))
    for stem in (word.removesuffix("ing") for word in words if word.endswith("ing")):
        guesses = (stem, f"{stem}e", wordnet.morphy(f"{stem}ing", wordnet.VERB), f"{stem[:-1]}ie")
        yield from (guess for guess in guesses if guess in verbs)


def _portuguese_gerunds(words: dict[str, int]) -> Iterator[str]:
    for word in words:
        if word.endswith(("ando", "endo", "indo", "pondo")):
            yield f"{word[:-3]}r"


def _vector(verb: str, lang: str, vocab: Vocab) -> Vectors:
    forms = [verb]
    if lang == "pt":
        # Pruning merges each form with a different neighbour, so their mean is the verb's own.
        forms = [verb[:-2] + ending for ending in _PORTUGUESE_ENDINGS[verb[-2:]].split()]
    known = np.array([vocab.get_vector(form) for form in forms if vocab.has_vector(form)])
    mean: Vectors = unit_rows(known).mean(axis=0)
    return mean


def _antonym(verb: str, lang: str, vectors: dict[str, Vectors]) -> str:
    """Of the verbs that WordNet opposes to a main sense, the one used most like this one."""
    found = _english_opposites(verb) if lang == "en" else _portuguese_opposites(verb)
    similarity = {name: vectors[name] @ vectors[verb] for name in found if name in vectors}
    similarity.pop(verb, None)
    best = max(similarity, key=similarity.__getitem__, default="")
    return best if best and similarity[best] >= _LEAST_SIMILARITY else ""


def _english_opposites(verb: str) -> Iterator[str]:
    for lemma in wordnet.lemmas(verb, wordnet.VERB)[:_SENSES]:
        yield from (opposite.name() for opposite in lemma.antonyms())


def _portuguese_opposites(verb: str) -> Iterator[str]:
    """OpenWordnet-PT has no antonyms of its own, but shares its senses with the English one."""
    for sense in wordnet.synsets(verb, wordnet.VERB, lang="por"):
        for opposite in (each for lemma in sense.lemmas() for each in lemma.antonyms()):
            yield from opposite.synset().lemma_names("por")


if __name__ == "__main__":
    english, portuguese, senses = sys.argv[1:]
    with Path(senses).open(encoding="utf-8") as file:
        wordnet.custom_lemmas(file, "por")
    write_table("en", spacy.load(english).vocab)
    write_table("pt", spacy.load(portuguese).vocab)

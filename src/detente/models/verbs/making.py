"""Rebuild the bundled tables of verbs from spaCy's vectors and WordNet.

    python -m detente.models.verbs.making EN_CORE_WEB_LG PT_CORE_NEWS_MD wn-data-por.tab WORD_LISTS

WORD_LISTS is a folder with the words that news uses, in `en.txt` and `pt.txt`. NLTK must find its
`wordnet` data. The sources come to most of a gigabyte, and the pipelines that Detente
downloads cannot stand in for them: those prune their vectors to 20,000, so that "agree" and
"reject" share one, and so do "criticar" and "elogiar".
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from pathlib import Path

import numpy as np
import spacy
from nltk.corpus import wordnet
from spacy.vocab import Vocab

from detente.models.verbs.lexicon import TABLES, Vectors, principal_components, unit_rows

# The antonym of a rare sense is mostly wrong, and a true antonym is used much as the verb is.
_SENSES = 3
_LEAST_SIMILARITY = 0.3
_PORTUGUESE_ENDINGS = {
    "ar": "ar a am ou aram ava avam ará arão aria ado ada ados ando e em asse amos",
    "er": "er e em eu eram ia iam erá erão eria ido ida idos endo a am esse emos",
    "ir": "ir e em iu iram ia iam irá irão iria ido ida idos indo a am isse imos",
    "or": "or õe õem ôs useram unha unham orá orão oria osto osta ondo onha onham omos",
}
_LEAST_PORTUGUESE_FORMS = 4
_LONGEST_SHORT_VERB = 5

Forms = Mapping[str, list[str]]


def write_table(lang: str, vocab: Vocab, in_news: Set[str]) -> None:
    spellings = (vocab.strings[key] for key in vocab.vectors.key2row)
    words = {word for word in spellings if word.isalpha() and word.islower()}
    forms = _english_forms(words, in_news) if lang == "en" else _portuguese_forms(words, in_news)
    verbs = sorted(forms)
    # The mean of its forms is the verb's own: "back" alone is mostly an adverb, and in Portuguese
    # pruning has merged each form with a different neighbour.
    means = [
        unit_rows(np.array([vocab.get_vector(form) for form in forms[verb]])).mean(axis=0)
        for verb in verbs
    ]
    vectors = principal_components(np.array(means))
    by_verb = dict(zip(verbs, vectors, strict=True))
    lines = (f"{verb}\t{_antonym(verb, lang, by_verb)}".strip() + "\n" for verb in verbs)
    (TABLES / f"{lang}.tsv").write_text("".join(lines), encoding="utf-8")
    scale = 127 / np.abs(vectors).max(axis=1, keepdims=True)
    np.save(TABLES / f"{lang}.npy", (vectors * scale).round().astype(np.int8))


def _english_forms(words: Set[str], in_news: Set[str]) -> Forms:
    inflections = defaultdict(list)
    for word in sorted(words):
        if (verb := wordnet.morphy(word, wordnet.VERB)) in words and verb != word:
            inflections[verb].append(word)
    # "Pearls" in the news is no sign of a verb, but "rebuffs" is.
    return {
        verb: [verb, *forms]
        for verb, forms in inflections.items()
        if any(
            not (form.endswith("s") and wordnet.lemmas(verb, wordnet.NOUN))
            for form in in_news & {*forms}
        )
    }


def _portuguese_forms(words: Set[str], in_news: Set[str]) -> Forms:
    verbs = {}
    for verb in (word for word in words if word.endswith("r")):
        endings = _PORTUGUESE_ENDINGS.get(verb[-2:].replace("ô", "o"), "").split()
        forms = [form for ending in endings if (form := verb[:-2] + ending) in words]
        is_used = in_news & {*forms} or any(form.endswith("ndo") for form in forms)
        # A short word such as "der" has forms by chance, so WordNet must vouch for it.
        is_sure = len(verb) > _LONGEST_SHORT_VERB or wordnet.lemmas(verb, wordnet.VERB, "por")
        if len(forms) >= _LEAST_PORTUGUESE_FORMS and is_used and is_sure:
            # The shortest are other words: "de" is no form of "dar", nor "sem" of "ser".
            verbs[verb] = [form for form in forms if len(form) > 3 or form == verb]
    return verbs


def _antonym(verb: str, lang: str, vectors: Mapping[str, Vectors]) -> str:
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
    *pipelines, senses, word_lists = sys.argv[1:]
    with Path(senses).open(encoding="utf-8") as file:
        wordnet.custom_lemmas(file, "por")
    for language, pipeline in zip(("en", "pt"), pipelines, strict=True):
        listed = Path(word_lists, f"{language}.txt").read_text(encoding="utf-8")
        write_table(language, spacy.load(pipeline).vocab, set(listed.split()))

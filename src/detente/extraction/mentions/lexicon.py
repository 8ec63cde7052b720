"""The closed classes of words that stand around names, folded as `text.fold` does."""

from detente.text import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTICLES = _words("de da do das dos e di du del della van von der den bin ibn al el la le y of")
"""Lower-case words inside a name."""

FUNCTION_WORDS = _words(
    """
    the a an in on at to by for of from with as and or but if he she it we you they his her its
    this that after before two no not is are was do so why how what when
    o os um uma em na nos nas ao para por com sem se que de da e ou mas nao ja apos sobre
    """
)
"""Capitalised for opening a sentence, whoever else may be called "An" or "To"."""

TITLES = _words(
    """
    mr mrs ms dr sir dame lord president presidents vice prime minister pm premier chancellor
    secretary senator sen congressman congresswoman rep representative governor gov mayor speaker
    chairman chairwoman chair chief leader spokesman spokeswoman spokesperson ambassador envoy
    general gen king queen prince princess emperor emir sheikh sultan pope ayatollah supreme crown
    foreign defence defense finance interior deputy acting former ex elect fm attorney
    candidate nominee democrat democratic republican gop
    sr sra dra presidente pr primeiro primeira ministro ministra secretario secretaria geral
    deputado deputada eurodeputado eurodeputada lider candidato candidata autarca governador
    governadora chanceler rei rainha papa senador senadora socialista comunista
    """
)
"""Capitalised before a name without being part of it."""

STATE_WORDS = _words(
    """
    government governments administration cabinet parliament congress senate lawmakers
    ministry department council security assembly commission state treasury
    president premier prime minister ministers pm chancellor leader leaders king envoy ambassador
    embassy diplomat diplomats official officials authorities regime
    forces troops soldiers army military navy warplanes jets airstrike airstrikes sanctions invasion
    governo executivo parlamento congresso senado ministerio presidente ministro ministra
    chanceler lider embaixador embaixada autoridades forcas tropas exercito marinha
    """
)
"""A demonym beside one of these stands for the state, and not for a private person or a firm."""

CALENDAR = _words(
    """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday easter christmas
    """
)
"""Capitalised in English, and seldom meant as names."""

ABBREVIATIONS = _words(
    """
    mr mrs ms dr dra sr sra jr st sen sens rep reps gov gen lt col sgt adm prof eng vs no inc
    corp co jan feb aug sept oct nov dec
    """
)
"""Their full stop ends no sentence."""

_PLACE_PREPOSITIONS = {
    "en": _words("in inside across throughout near off"),
    "pt": _words("em no na nos nas"),
}

ARTICLES = {"en": _words("the a an"), "pt": _words("o a os as")}


def introduces_place(lead: str, lang: str) -> bool:
    """Whether the text before a name ends in "in", "in the" or the like."""
    words = [word for word in fold(lead[-20:]).split()[-2:] if word not in ARTICLES[lang]]
    return bool(words) and words[-1] in _PLACE_PREPOSITIONS[lang]

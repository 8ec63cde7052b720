"""The closed classes of words that stand around names, folded as `text.fold` does."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTICLES = _words("de da do das dos e di du del della van von der den bin ibn al el la le y of")
"""Lower-case words inside a name."""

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
    forces troops army military navy warplanes jets airstrike airstrikes sanctions invasion
    governo executivo parlamento congresso senado ministerio presidente ministro ministra
    chanceler lider embaixador embaixada autoridades forcas tropas exercito marinha
    """
)
"""A demonym beside one of these stands for the state, and not for a private person or a firm."""

PLACE_PREPOSITIONS = {
    "en": _words("in inside across throughout near off"),
    "pt": _words("em no na nos nas"),
}

ARTICLES = {"en": _words("the a an"), "pt": _words("o a os as")}

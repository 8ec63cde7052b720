"""The words by which a text credits a claim to someone, or holds back from it, as lemmas."""

from typing import NamedTuple


class CueWords(NamedTuple):
    saying: frozenset[str]
    """Verbs whose subject stands behind what follows."""
    accusing: frozenset[str]
    """The same, where what follows is a charge against the object."""
    suspecting: frozenset[str]
    """Verbs whose subject only leans towards what follows."""
    doubting: frozenset[str]
    denying: frozenset[str]
    wishing: frozenset[str]
    """Verbs of asking and wanting, after which nothing is claimed."""
    favouring: frozenset[str]
    """Verbs whose subject thinks well of their object."""
    opposing: frozenset[str]
    according_to: frozenset[str]
    """Phrases, as written, that come before a source."""
    hearsay: frozenset[str]
    """Adverbs that credit a claim to nobody in particular."""
    hedges: frozenset[str]
    """Modals and adverbs that weaken a claim."""
    unreal: frozenset[str]
    """Modals and conjunctions under which a clause claims nothing."""
    future: frozenset[str]
    negations: frozenset[str]
    first_person: frozenset[str]


def _lists(**lists: str) -> CueWords:
    """From words with spaces between; an underscore joins the words of a phrase."""
    return CueWords(
        **{
            name: frozenset(word.replace("_", " ") for word in words.split())
            for name, words in lists.items()
        }
    )


CUE_WORDS = {
    "en": _lists(
        saying="""say tell add state declare announce report claim assert insist argue maintain
            contend allege note write tweet post explain admit acknowledge concede confirm reveal
            warn stress emphasise emphasize reply respond answer recall remark observe testify
            conclude complain boast continue comment reiterate repeat point show find know believe
            agree vow pledge promise predict""",
        accusing="accuse blame charge criticise criticize",
        suspecting="think suspect suggest guess suppose fear expect estimate reckon speculate hint"
        " imply indicate assume feel worry",
        doubting="doubt question",
        denying="deny dispute refute",
        wishing="ask wonder want wish hope urge demand request order propose recommend",
        favouring="""praise back support endorse defend thank congratulate applaud welcome hail
            commend laud admire love like trust respect""",
        opposing="""criticise criticize accuse blame condemn denounce slam blast oppose mock rebuke
            attack insult hate dislike despise distrust""",
        according_to="according_to",
        hearsay="allegedly reportedly supposedly purportedly",
        hedges="may might could probably possibly perhaps maybe apparently likely presumably",
        unreal="should must ought if unless whether",
        future="will shall would",
        negations="not n't n’t never no nobody nothing none neither",
        first_person="i we",
    ),
    "pt": _lists(
        saying="""dizer afirmar declarar anunciar garantir assegurar acrescentar referir revelar
            explicar sublinhar frisar salientar realçar destacar defender alegar argumentar admitir
            reconhecer confirmar avisar alertar advertir lembrar recordar escrever responder contar
            adiantar noticiar informar relatar considerar insistir reiterar concluir acreditar
            prometer prever""",
        accusing="acusar culpar criticar responsabilizar",
        suspecting="achar pensar suspeitar sugerir supor temer recear estimar julgar insinuar",
        doubting="duvidar questionar",
        denying="negar desmentir refutar",
        wishing="perguntar querer desejar esperar pedir exigir apelar propor recomendar ordenar",
        favouring="elogiar apoiar defender agradecer felicitar aplaudir saudar admirar adorar",
        opposing="criticar acusar culpar condenar denunciar atacar insultar odiar detestar",
        according_to="segundo de_acordo_com",
        hearsay="alegadamente supostamente",
        hedges="poder talvez provavelmente possivelmente aparentemente",
        unreal="dever se caso",
        future="ir",
        negations="não nunca jamais ninguém nada nenhum nem",
        first_person="eu nós",
    ),
}

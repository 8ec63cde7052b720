import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.news.documents import Document
from tests.beliefs.finding import SETTINGS, about, model, states_in, states_of
from tests.republic import HELEN, IVAN, story

REPORTED = "author: ROB"


@pytest.mark.parametrize("method", ["adapter", "rules"])
@pytest.mark.parametrize(
    ("text", "trigger", "expected"),
    [
        ("The minister resigned.", "resigned", ["author: CB"]),
        ("The minister did not resign.", "resign", ["author: CB not"]),
        ("The minister may resign.", "resign", ["author: NCB"]),
        ("Aides say the minister will resign.", "resign", [REPORTED, "author > Aides: CB"]),
        ("Police suspect that he stole the car.", "stole", [REPORTED, "author > Police: NCB"]),
        ("Smith denied that he lied.", "lied", ["author: ROB not", "author > Smith: CB not"]),
        ("Smith denied taking bribes.", "taking", ["author: ROB not", "author > Smith: CB not"]),
        ("According to Smith, the dam broke.", "broke", [REPORTED, "author > Smith: CB"]),
        ("“He lied to us. He ran away,” Smith said.", "lied", [REPORTED, "author > Smith: CB"]),
        ("“They cheated every one of us.”", "cheated", [REPORTED, "author > unnamed: CB"]),
        ("I think that the minister lied.", "lied", ["author: NCB"]),
        ("“I think that he lied,” Smith said.", "lied", [REPORTED, "author > Smith: NCB"]),
        (
            "“Jones told me that the minister lied,” Smith said.",
            "lied",
            [REPORTED, "author > Smith: ROB", "author > Smith > Jones: CB"],
        ),
        (
            "Smith said that Jones claimed that the minister lied.",
            "lied",
            [REPORTED, "author > Smith: ROB", "author > Smith > Jones: CB"],
        ),
    ],
)
def test_a_belief_goes_to_whoever_holds_it(method, text, trigger, expected):
    assert about(states_in(text, method), trigger) == expected


@pytest.mark.parametrize("method", ["adapter", "rules"])
@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("Did the minister lie?", "lie"),
        ("If the minister lied, he will go.", "lied"),
        ("If the minister lied, he will go.", "go"),
        ("The minister should resign.", "resign"),
        ("Smith wants the minister to resign.", "resign"),
        ("Smith told the minister to resign.", "resign"),
        ("Smith did not say that the minister lied.", "lied"),
        ("Smith denied that Jones said that the minister lied.", "lied"),
        ("It is false that the minister stole the money.", "stole"),
        ("The minister failed to win the vote.", "win"),
    ],
)
def test_what_nobody_claims_is_nobodys_belief(method, text, trigger):
    assert about(states_in(text, method), trigger) == []


def test_sources_nest_to_any_depth():
    names = ["Adams", "Baker", "Clark", "Davis", "Evans"]
    text = "".join(f"{name} said that " for name in names) + "the minister resigned."
    *passers_on, holder = about(states_in(text, "rules"), "resigned")
    assert holder == f"author > {' > '.join(names)}: CB"
    assert [line[-3:] for line in passers_on] == ["ROB"] * len(names)


@pytest.mark.parametrize(
    ("text", "trigger", "expected"),
    [
        ("Teles disse que o ministro mentiu.", "mentiu", [REPORTED, "author > Teles: CB"]),
        ("«O governo falhou», afirmou Rui Lemos.", "falhou", [REPORTED, "author > Rui Lemos: CB"]),
        (
            "Segundo a polícia, o ministro não fugiu.",
            "fugiu",
            ["author: ROB not", "author > a polícia: CB not"],
        ),
        ("O ministro pode sair amanhã.", "sair", ["author: NCB"]),
        ("Teles quer que o ministro saia.", "saia", []),
    ],
)
def test_portuguese_is_read_by_the_rules(text, trigger, expected):
    assert about(states_in(text, lang="pt"), trigger) == expected


@pytest.mark.parametrize(
    ("source", "qid"),
    [
        ("Helen Whitlock", HELEN),
        ("An aide to Helen Whitlock", None),
        ("Helen Whitlock's lawyer", None),
        ("Helen Whitlock and Ivan Petrenko", None),
    ],
)
def test_a_source_is_an_actor_only_if_the_actor_heads_it(source, qid):
    states = states_in(f"{source} said that the talks failed.")
    assert [s.source.id for s in states if s.via] == [qid]


def test_a_stance_is_a_sentiment_on_the_word_of_whoever_tells_of_it():
    states = states_in("Aides say Helen Whitlock criticised Ivan Petrenko.")
    (felt,) = (state for state in states if state.value.is_sentiment)
    assert (felt.source.id, felt.value, felt.target.id) == (HELEN, "negative", IVAN)
    assert [voice.text for voice in felt.via] == ["author", "Aides"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Ivan Petrenko is a liar,” Smith said.", ["author > Smith: negative"]),
        ("Ivan Petrenko is brilliant.", ["author: positive"]),
        ("Ivan Petrenko is not honest.", ["author: negative"]),
        ("Ivan Petrenko was praised by farmers.", ["author > farmers: positive"]),
        ("Ivan Petrenko is not a criminal.", []),
        ("Ivan Petrenko is sad.", []),
        ("Ivan Petrenko is dead.", []),
        ("Is Ivan Petrenko a liar?", []),
        ("Smith denied that Ivan Petrenko is a liar.", []),
        ("It is false that Ivan Petrenko is a liar.", []),
    ],
)
def test_the_calculus_finds_feeling(text, expected):
    assert about(states_in(text, "rules"), "Ivan Petrenko") == expected


def test_the_bayes_labeller_credits_all_to_the_author():
    states = states_in("“I think we are going to win,” he said.", "bayes")
    assert about(states, "win") == [REPORTED]
    assert about(states, "said") == ["author: CB"]


def test_an_overlong_sentence_is_passed_over_and_its_neighbours_are_read():
    long = f"He ran {'and ran ' * SETTINGS.max_sentence_characters}home."
    states = states_in(f"She resigned. {long} They cheered.", "rules")
    assert [state.target.trigger for state in states] == ["resigned", "cheered"]


def test_portuguese_never_loads_the_tagger():
    assert type(model("adapter").reader("pt")) is type(model("rules").reader("en"))


WORDS = 'Smith I said denied that lied not if “ ” " , . ? \n according to Norland is bad é 🙂'


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=25).map(" ".join),
    st.sampled_from(["adapter", "rules", "bayes"]),
)
def test_any_text_gives_states_whose_offsets_hold_their_words(text, method):
    document = Document.from_article(story("Smith resigned", text=text, lang="en"))
    states = states_of(document, method)
    assert states
    for state in states:
        assert state.target.span.of(document.text) == state.target.trigger
        assert state.provenance.span.of(document.text) == state.provenance.text
        assert state.provenance.span.overlap(state.target.span)
        assert not state.source.span or state.source.span.of(document.text) == state.source.text

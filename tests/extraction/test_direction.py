import re

import pytest

from detente.extraction.stance.direction import find_reversed
from detente.extraction.stance.model import Judgement
from detente.models.encoding import Context
from detente.settings import Settings

REVERSED = [
    ("pt", "{} elogiado por {}"),
    ("pt", "{} foi criticada pelo ministro {}"),
    ("pt", "{} mentiu ao parlamento, diz {}"),
    ("pt", "“{} é um bom candidato”, considera {}"),
    ("pt", "{} recebe apoio de {}"),
    ("en", "{} criticised by {}"),
    ("en", "{} is condemned by France and {}"),
    ("en", "{} lied about the deal, says {}"),
    ("en", "{} lied about the deal, {} says"),
    ("en", "{} wins the backing of {}"),
    ("en", "{} wins {}'s backing"),
]
FORWARD = [
    ("pt", "{} critica {}"),
    ("pt", "{} ataca plano proposto por {}"),
    ("pt", "{} diz que {} mentiu"),
    ("pt", "{} apoia candidatura de {}"),
    ("en", "{} condemns {}"),
    ("en", "{} attacks the plan proposed by {}"),
    ("en", "{} says {} lied"),
    ("en", "{} steps up criticism of {}"),
    ("en", "{} backs the treaty, condemns {}"),
]


def is_reversed(lang, pattern):
    context = Context(*re.split(r"\{\}", pattern))
    return find_reversed([context], lang, settings=Settings.from_environment())[0]


@pytest.mark.parametrize(("lang", "pattern"), REVERSED)
def test_the_second_name_holds_the_stance(lang, pattern):
    assert is_reversed(lang, pattern)


@pytest.mark.parametrize(("lang", "pattern"), FORWARD)
def test_by_default_the_first_name_holds_it(lang, pattern):
    assert not is_reversed(lang, pattern)


@pytest.mark.parametrize(
    ("forward", "backward", "rules_reverse", "expected"),
    [
        (0.7, 0.2, True, True),
        (0.99, 0.001, True, False),
        (0.3, 0.6, False, False),
        (0.1, 0.8, False, True),
    ],
)
def test_rules_and_network_can_each_overrule_the_other(forward, backward, rules_reverse, expected):
    judgement = Judgement((1 - forward - backward, 0, 0, forward, backward), rules_reverse)
    assert judgement.is_reversed is expected

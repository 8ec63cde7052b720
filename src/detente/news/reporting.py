"""The words with which news passes on what someone else says, in each language."""

import re
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True, kw_only=True)
class Reporting:
    """Where a pattern has a group, that is the speaker."""

    verb: re.Pattern[str]
    """As in "says", with a clause after it."""
    introduction: re.Pattern[str]
    """The same at the end of a text."""
    speech_follows: re.Pattern[str]
    """What comes right after a speaker's name."""
    speaker: re.Pattern[str]
    """As in "an aide said"."""
    closing: re.Pattern[str]
    """The same with at most a time after it, to end a sentence."""
    inverted: re.Pattern[str]
    """The verb in "says an aide". One in a group may as well have a name as its object."""
    aside: re.Pattern[str]
    """As in ", aides say," in mid-sentence."""
    credit: re.Pattern[str]
    """As in "according to an aide"."""
    rumour: re.Pattern[str]
    """As in "reportedly", which names nobody."""
    informant: re.Pattern[str]
    """A phrase that can only be a speaker, such as "senior official"."""
    after_inverted: re.Pattern[str]
    """What else is a speaker after "says". In English, a second statement is as likely there."""
    noun: re.Pattern[str]
    """A closing that may be no verb, as in "rejects island claims"."""
    impersonal: re.Pattern[str]
    """As "it is" in "it is said"."""
    first_person: re.Pattern[str]
    """Inside a quotation, this is whoever is quoted."""
    has_bylines: bool

    @classmethod
    def of(cls, *, has_bylines: bool, **words: str) -> Self:
        says, tells, that, credit = (words[key] for key in ("says", "tells", "that", "credit"))
        verb = rf"\b(?:{words['helpers']})*(?:(?:{says})\b|{tells})"
        phrase = r"((?:[^,;:\s]+ ){0,9}?[^,;:\s]+?)"
        patterns = {
            "verb": verb,
            "introduction": rf"{verb}(?: {that})?(?: the| [oa]s?)? $",
            "speech_follows": rf":|(?:, [^,]+,|(?:['’]s)?(?: (?!and |e )\w+){{0,2}}) {verb}",
            "speaker": rf"{phrase} {verb}",
            "closing": rf"{phrase} {verb}(?: (?:{words['when']})\b.*)?",
            "inverted": rf"(?:{says}|({words['inverts']})) ",
            "aside": rf", (?:{phrase} (?:{says})|(?:{says}) {phrase}),",
            "credit": rf"(?:{credit}) {phrase}(?=[,;:]|\.?$)",
            "rumour": rf"\b(?:{words['rumour']})\b",
        }
        as_given = "informant", "after_inverted", "noun", "impersonal", "first_person"
        patterns |= {name: words[name] for name in as_given}
        compiled = {name: re.compile(each, re.IGNORECASE) for name, each in patterns.items()}
        return cls(**compiled, has_bylines=has_bylines)


REPORTING = {
    "en": Reporting.of(
        says=r"says?|said|add(?:s|ed)(?=,|\.?$| that\b)"
        r"|(?:claim|insist|suggest|alleg|argu|believ|reveal|confirm|predict|think)"
        r"(?:es|s|ed|e)?|reported(?!ly)"
        r"|(?:(?<=\w )(?<!the )reports|(?<=media )report)(?! (?:on|of|to|into)\b)",
        tells=r"(?:tells?|told) [\w.]+(?: [\w.]+)?(?= that\b| on\b|\.?$)"
        r"|(?:warn(?:s|ed)?|shows?) that",
        inverts="warns",
        helpers="has |have |had |also |now ",
        that="that",
        when="on|in|at|late|early|last|this|today|yesterday|of|[a-z]+day",
        credit=r"\baccording to",
        rumour=r"reportedly|allegedly|purportedly|supposedly|rumou?r(?:s|ed)?|accused of"
        r"|suspected of|(?:said|thought|believed|reported|understood) to|reports? (?:of|that)",
        informant=r"(?:[\w.’'-]+ ){0,4}(?:sources?|officials?|aides?|reports?|media"
        r"|(?:news)?papers?|agency|agencies|tv|radio|ministry|minister|min"
        r"|spokes\w+|diplomats?|envoy|ambassador"
        r"|advis[eo]rs?|lawmakers?|senator|insiders?|analysts?|experts?|monitor|witness(?:es)?"
        r"|police|army|military|general|commander|activists?|rebels?|opposition|kremlin|pentagon"
        r"|white house|presidency|office|government"
        r"|gov['’]?t|commissioner|statement|document|letter|memo|book|study"
        r"|magazine|chief|leader|president|pm|press)",
        after_inverted="(?!)",
        noun=r".* (?:claims?|reports?)",
        impersonal=r".*(?: is| are| was| were|['’]s)",
        first_person=r"(?:.* )?(?:I|we)",
        has_bylines=True,
    ),
    "pt": Reporting.of(
        says=r"diz(?:em)?(?!-)|disse(?:ram)?|(?:afirm|assegur|revel|alega|sustent|notici|confirm|acredit"
        r"|consider|insinu|ach|alert|avis|lembr|denunci)(?:am?|ou|aram)(?= que\b| ter\b|,|$)"
        r"|(?:garant|suger)(?:em?|iu)|afirma|revela|assegura|noticia|avança(?! (?:com|para)\b)",
        tells=r"(?:diz|disse) (?:a|à|ao) [\w.]+(?: [\w.]+)?(?= que\b)",
        inverts="acusa|considera|defende|sustenta|alega|escreve",
        helpers="já |também ",
        that="que",
        when="ontem|hoje|em|n[oa]",
        credit=r"(?:^|(?<=, ))(?:segundo(?! (?:mandato|dia|lugar|debate|turno)\b)|de acordo com)",
        rumour=r"alegadamente|supostamente|rumores|terá \w+[dt]o|teria \w+[dt]o"
        r"|(?:acusad|suspeit)[oa] de|diz-se que|consta que",
        informant=r"(?:[oa]s? |uma? )?(?:fontes?|imprensa|jorna(?:l|is)|relatório|assessor\w*"
        r"|porta-voz|gabinete|analistas?|diplomatas?|dirigente|deputad[oa]|ministr[oa]|advogad[oa])"
        r"(?: [\w.-]+){0,4}",
        after_inverted=r"(?!(?:que|não|sim|adeus|\w+[aei]r)\b)\S+(?: \S+){0,5}",
        noun="(?!)",
        impersonal="se",
        first_person="eu|nós",
        has_bylines=False,
    ),
}

"""The words by which an affiliation or a postal address differs from a person's name."""

import re

from papershelf.text.scanning import in_any_case
from papershelf.text.spelling import MINOR_WORDS

# A name may stand before these as a part of the institution's own: "Hill College".
BODIES = (
    r"univ(?:ersi\w*|erz\w*)?|üniversite\w*|uniwersytet|institu\w*|istituto|inst|college|colegio|school|[eé]cole|escuela"
    r"|scuola|d[eé]part\w*|dipartimento|dept|fa[ck]ul\w*|laborat\w*|labs?|cent(?:er|re|ro|rum)s?|zentrum|acad[eé]m\w*"
    r"|observato\w*|h[oô]s?pital\w*|clinics?|klinik\w*|division|unit|program(?:me)?|foundation|ministry|museum|agency"
    r"|council|society|association|bureau|office|services?|polyte[ck]\w*|politecnic\w*|hochschule|campus|research"
    r"|inc|ltd|llc|gmbh|corp(?:oration)?|company|group|team|street|avenue|road|building|box"
)
FIELDS = (
    r"sciences?|engineering|technolog\w*|tech|computer|computing|mathematics|physics|chemistry|biology|medicine|medical"
    r"|economics|statistics|informatics|health|national|international|federal|technical|technische|state|systems"
    r"|journal|version|draft|preprint|editors?|professor|assistant|associate|lecturer|student|director"
)
BRANDS = (
    r"google|microsoft|facebook|deepmind|openai|amazon|nvidia|yahoo|adobe|baidu|tencent|alibaba|huawei|intel"
    r"|inria|cnrs|mit|uc"
)
COUNTRIES = (
    r"U\.?S\.?A|U\.?K|United (?:States|Kingdom)(?: of America)?|(?:P\.? ?R\.? )?China|(?:The )?Netherlands|Argentina"
    r"|Australia|Austria|Bangladesh|Belgium|Bra[sz]il|Canada|Chile|Colombia|Czech Republic|Denmark|Egypt|England"
    r"|Ethiopia|Finland|France|Germany|Ghana|Greece|Hong Kong|Hungary|India|Indonesia|Iran|Iraq|Ireland|Israel|Italy"
    r"|Japan|Kenya|(?:South |Republic of )?Korea|Malaysia|M[eé]xico|New Zealand|Nigeria|Norway|Pakistan|Poland|Portugal"
    r"|Romania|Russia|Saudi Arabia|Scotland|Singapore|South Africa|Spain|Sweden|Switzerland|Taiwan|Thailand|Turkey"
    r"|Türkiye|Ukraine|Vietnam"
)
BODY = re.compile(rf"\b{in_any_case(BODIES)}\b")
INSTITUTION = re.compile(rf"\b{in_any_case(f'{BODIES}|{FIELDS}|{BRANDS}')}\b|大学|学院|研究所|대학교")
PLACE = re.compile(rf"(?:{COUNTRIES})\b|[A-Z]{{2}},? \d{{4,5}}\b")
ADDRESS_END = re.compile(rf"(?:^|[,.] ?| \d{{4,6}} )(?:{COUNTRIES}|[A-Z]{{2}},? \d{{5}})\b(?! [a-z])")
OPENS_WITH_BODY = re.compile(rf"[\W\d]{{0,4}}(?:[a-z] ?|From the )?(?=[A-ZÉ])(?i:{BODIES})\b")
WORDS_TO_A_COMMA = 5
WORD = re.compile(r"(?<![\w@./-])[^\W\d_]{3,}+(?![\w@-]|\.\w)")
LINKING_WORDS = MINOR_WORDS | {"für", "und", "der", "des", "del", "della", "degli", "are", "mail", "email"}
MOST_SMALL_WORDS = 0.25  # as a share; a sentence has far more words in lower case


def is_affiliation(shown: str) -> bool:
    words = [word for word in WORD.findall(shown) if word not in LINKING_WORDS]
    is_capitalised = sum(map(str.islower, words)) <= MOST_SMALL_WORDS * len(words)
    if is_capitalised:
        return bool(INSTITUTION.search(shown) or ADDRESS_END.search(shown))
    # Most languages write an institution's name in small letters.
    is_dense = shown.count(",") * WORDS_TO_A_COMMA > len(words)
    return is_dense and bool(OPENS_WITH_BODY.match(shown) and ADDRESS_END.search(shown))

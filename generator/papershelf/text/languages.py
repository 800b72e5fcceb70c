"""The language of a text, by its script and its commonest words."""

import re
from collections import Counter

from papershelf.text.scripts import HANGUL

# Kana come before the characters that Japanese shares with Chinese.
SCRIPTS = {
    "ko": f"[{HANGUL}]",
    "ja": "[\u3040-\u30ff]",
    "zh": "[\u3400-\u9fff]",
    "he": "[\u0590-\u05ff]",
    "ar": "[\u0600-\u06ff\ufb50-\ufdcf\ufe70-\ufefc]",
    "el": "[\u0370-\u03ff]{3}",  # single letters are mathematics
    "th": "[\u0e00-\u0e7f]",
    "hi": "[\u0900-\u097f]",
}
PERSIAN_LETTERS = re.compile("[پچژگ]")
COMMONEST_WORDS = {
    "en": "the of and to is that with for are was were this which we",
    "es": "el los las del y que por con una para es se como más",
    "pt": "os do da dos das não em uma com para é ao são pelo",
    "fr": "le les des et est une dans pour du qui sur au sont par",
    "de": "der die und das ist von mit den nicht für eine werden auf zu",
    "it": "il di che della per è gli delle nel sono dei una con alla",
    "nl": "het een van en dat zijn voor niet op met wordt ook te aan",
    "pl": "i w na się z jest że oraz przez nie od są dla jako",
    "cs": "je se na že v pro jsou ve které nebo jako při také byl",
    "sv": "och att är som för av på med det inte till ett har om",
    "tr": "ve bir bu ile için olarak olan daha göre gibi ise olduğu veya çok",
    "id": "yang dan dengan untuk dari ini pada dalam adalah tidak oleh itu dapat sebagai",
    "ru": "и что как это по для из или при от также был его к",
    "uk": "і що як це та для від або при також був його є з",
}
_COMMONEST = {code: words.split() for code, words in COMMONEST_WORDS.items()}
RIGHT_TO_LEFT_LANGUAGES = ("ar", "fa", "he", "ur")
SHARE_OF_SCRIPT = 0.15  # of the characters
SHARE_OF_PERSIAN = 0.005
SHARE_OF_COMMONEST = 0.08  # of the words; prose has twice as many or more
FEWEST_COMMONEST = 8


def language_of(text: str) -> str:
    """Its BCP 47 code, or nothing where the text is too short or in none of these."""
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    for code, script in SCRIPTS.items() if beyond_ascii > SHARE_OF_SCRIPT * len(text) else ():
        if len(re.findall(script, text)) > SHARE_OF_SCRIPT * len(text):
            is_persian = code == "ar" and len(PERSIAN_LETTERS.findall(text)) > SHARE_OF_PERSIAN * len(text)
            return "fa" if is_persian else code
    words = Counter(text.lower().split())
    count, code = max((sum(words[w] for w in words.keys() & common), code) for code, common in _COMMONEST.items())
    return code if count >= max(SHARE_OF_COMMONEST * words.total(), FEWEST_COMMONEST) else ""


def direction_of(language: str) -> str:
    return "rtl" if language.partition("-")[0] in RIGHT_TO_LEFT_LANGUAGES else ""

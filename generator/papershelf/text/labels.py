"""The label that opens a caption: "Figure 2:", "Tabla 1.", "Appendix Table A1", "F I G U R E 2 |"."""

import re
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from papershelf.text.inline import STYLES, Text, plain

FloatKind: TypeAlias = Literal["figure", "table", "algorithm", "box"]

WORDS: dict[FloatKind, str] = {
    "figure": "figure figura figur figuur fig abbildung abb scheme schema esquema chart graph gráfico gráfica grafico "
    "graphique grafik plate photo photograph diagram illustration exhibit imagen ilustración rysunek rys rycina ryc "
    "obrázek obr slika şekil gambar kuva hình рисунок рис εικόνα σχήμα شكل الشكل شکل איור 图 圖 図 그림",
    "table": "table tableau tabelle tabella tabela tabell tabel tabla tablo tablica tabulka taulukko tab cuadro quadro "
    "çizelge bảng таблица таблиця табл πίνακας جدول الجدول טבלה 表 표",
    "algorithm": "algorithm algorithme algorithmus algoritmo listing алгоритм 算法",
    "box": "box panel recuadro encadré kasten",
}
KIND_OF_WORD = {word: kind for kind, words in WORDS.items() for word in words.split()}
SERIES = r"(?i:(?:online )?(?:supplementa(?:ry|l)|suppl?\.|supporting|extended data|appendix|annex|additional|web))"

_GAP = f"[{STYLES} \u00a0]"
# Underlining, small capitals and letter spacing leave spaces and emphasis inside the word: "**Fi** **g** **ure 2**".
_INNER_GAP = f"[{STYLES} ]{{0,3}}+"


def _any_spaced(words: list[str]) -> str:
    """Sorted words share their openings, as in "t(?:ab(?:le|la)?)", which is quicker both to compile and to match."""
    branches = []
    for letter, group in groupby(filter(None, words), key=itemgetter(0)):
        rests = [word[1:] for word in group]
        rest = f"(?:{_INNER_GAP}{_any_spaced(rests)}){'?' * ('' in rests)}" if any(rests) else ""
        branches.append(letter + rest)
    return f"(?:{'|'.join(branches)})"


_WORD = _any_spaced(sorted(KIND_OF_WORD))
_FIRST_LETTERS = "".join(sorted({word[0].upper() for word in KIND_OF_WORD}))
LABEL = re.compile(
    rf"[{STYLES}]*+(?=[{_FIRST_LETTERS}OW]|e[FT])(?:(?P<series>{SERIES}){_GAP}+)?(?P<word>(?i:e?{_WORD}))"
    rf"{_GAP}{{0,4}}\.?{_GAP}{{0,4}}(?:(?P<bracket>\()|[-–:] ?(?=\d)|N[Oo°º]\.? ?)?"
    r"(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,3})?[a-z]?|(?<![^\W\d_])(?:[IVXL]{1,6}|[A-Z](?=[.:])))"
    r"(?![\dA-Za-z])(?(bracket)\))"
    rf"(?P<stop>{_GAP}*(?:[:：|]|\.(?!\d)—?|[—–-](?=[\s{STYLES}A-Z])))?[{STYLES}]*\s*"
)


class Label(NamedTuple):
    kind: FloatKind
    series: str  # "Supplementary" or "Appendix", whose floats are counted apart; empty for the paper's own
    word: str  # as printed, but closed up: "FIG"
    number: str
    stop: str  # what stands between it and the caption: ":", ".", "|", a dash or nothing
    end: int  # where the caption starts in the text

    @property
    def shown(self) -> str:
        """As a page shows it: "Fig. 2:"."""
        word = self.word if self.word.startswith("e") else self.word.capitalize()
        point = "." if word.lower() in ABBREVIATIONS else ""
        name = f"{word}{point} {self.number}".rstrip()
        return f"{self.series.title()} {name}{self.stop.rstrip('—–-|')}".lstrip()


ABBREVIATIONS = frozenset(("fig", "abb", "tab", "rys", "ryc", "obr", "рис", "табл"))


def read_label(text: Text, start: int = 0) -> Label | None:
    """The label at `start`, in plain or marked text. A sentence may start so too: "Figure 2 shows"."""
    match = LABEL.match(text, start)
    if not match:
        return None
    word = plain(match["word"]).replace(" ", "")
    kind = KIND_OF_WORD.get(key := word.lower()) or KIND_OF_WORD.get(key[1:], "figure")
    return Label(kind, match["series"] or "", word, match["number"], plain(match["stop"] or "").strip(), match.end())

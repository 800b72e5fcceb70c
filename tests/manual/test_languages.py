"""What front-matter.md promises of labels, languages and a PDF's XMP, from files to pages."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from building.shelves import Shelf
from identity.libraries import prose
from papershelf.text.sections import ABSTRACT_WORDS
from pdf_files import Sheet, pdf_bytes

OPENINGS = [f"## {word}\n\n" for word in ABSTRACT_WORDS.split(",")] + [
    f"{word}: " for word in ABSTRACT_WORDS.split(",")
]
OPENINGS += ["A B S T R A C T\n\n", "S U M M A R Y\n\n", "ABSTRACT ", "**Abstract.** ", "Abstract—", "RESUME\n\n"]
KEYWORD_LABELS = (
    "Keywords,Key words,Index Terms,Palabras clave,Palavras-chave,Mots-clés,Schlüsselwörter,Parole chiave,"
    "Anahtar Kelimeler,Kata kunci,Słowa kluczowe,Ключевые слова,关键词,關鍵詞,キーワード,주제어"
)
SENTENCES = {
    "en": "We show that the moss of this wall is older than the stones that were set for it.",
    "es": "El musgo de los muros del norte es más espeso que el de las piedras y se seca con el sol.",
    "pt": "O musgo dos muros do norte não é mais espesso em uma parede com sol do que nas pedras da rua.",
    "fr": "La mousse des murs du nord est plus épaisse dans les coins qui sont au frais et sur le toit.",
    "de": "Das Moos auf der Mauer ist dichter und wird von den Steinen nicht mit Wasser versorgt.",
    "it": "Il muschio dei muri è più fitto di quello che cresce nel prato della villa con gli alberi.",
    "nl": "Het mos op een muur van steen wordt niet dikker en dat is ook te zien aan het dak.",
    "pl": "Mech na murze jest gęsty i nie rozwija się w słońcu oraz przez zimę.",
    "cs": "Mech na zdi je hustý a jsou v něm kameny, které se při dešti lesknou jako sklo.",
    "sv": "Mossan på muren är tät och det är inte lätt att se stenarna som har legat där.",
    "tr": "Bu duvar için yosun çok önemli bir bitki olarak bilinir ve taş ile daha iyi büyür.",
    "id": "Lumut yang tumbuh pada dinding ini adalah tebal dan tidak dapat hidup dengan air dari laut.",
    "ru": "Мох на стене был густым, и это также важно для камней, так как при дожде его больше.",
    "uk": "Мох на стіні був густим, і це також важливо для каменів, що є біля нього від весни.",
    "el": "Τα βρύα στον βόρειο τοίχο είναι πυκνά κάθε χειμώνα.",
    "he": "הטחב על הקיר הצפוני צפוף בכל חורף.",
    "ar": "ينمو الطحلب على الجدار الشمالي في كل شتاء.",
    "fa": "خزه روی دیوار چوبی در پاییز بزرگ می شود.",
    "hi": "उत्तरी दीवार पर काई हर सर्दी में घनी होती है।",
    "th": "มอสบนกำแพงด้านเหนือหนาขึ้นทุกฤดูหนาว",
    "zh": "北墙上的苔藓每年冬天都会变厚。",
    "ja": "北の壁のこけは冬になると厚くなります。",
    "ko": "북쪽 벽의 이끼는 겨울마다 두꺼워진다.",
}
SUMMING_UP = "We count the shoots of one moss on nine walls, and find the most on those that face north."


def labelled(name, front):
    """The dedication shows that the abstract is known by its label, and not as the first prose."""
    dedication = "This work is for the keepers of the walls, who let us in at all hours and asked for nothing."
    return f"# Moss {name}\n\nAnn Lee and Bo Wu\n\n{dedication}\n\n{front}\n\n## 1 Walls\n\n{prose(name, 3)}\n"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("languages"))
    texts = {f"label-{n}": labelled(f"Label {n}", opening + SUMMING_UP) for n, opening in enumerate(OPENINGS)}
    for number, label in enumerate(KEYWORD_LABELS.split(",")):
        texts[f"list-{number}"] = labelled(f"List {number}", f"Abstract: {SUMMING_UP}\n\n{label}: moss; walls; rain")
    for code, sentence in SENTENCES.items():
        texts[code] = f"# Moss {code}\n\nAnn Lee and Bo Wu\n\n## 1 {sentence[:8]}\n\n{f'{sentence} ' * 6}\n"
    both = f"## Resumen\n\n{SENTENCES['es']}\n\n## Abstract\n\n{SENTENCES['en']}\n\n## 1 Moss\n\n"
    for code in ("en", "es"):
        texts[f"both-{code}"] = f"# Both {code}\n\nAnn Lee\n\n{both}{f'{SENTENCES[code]} ' * 12}\n"
    for name, text in texts.items():
        shelf.write(f"papers/{name}.md", text)
    shelf.run("build")
    return {name: LexborHTMLParser(shelf.page(name)) for name in texts}


def abstract_of(page):
    return [node.text() for node in page.css("[role=doc-abstract] p:not(.keywords)")]


def test_each_spelling_of_the_label_opens_the_abstract(pages):
    assert [each for n, each in enumerate(OPENINGS) if abstract_of(pages[f"label-{n}"]) != [SUMMING_UP]] == []


def test_keywords_stand_as_printed_under_the_abstract(pages):
    for number, label in enumerate(KEYWORD_LABELS.split(",")):
        page = pages[f"list-{number}"]
        assert (abstract_of(page), page.css_first(".keywords").text()) == ([SUMMING_UP], f"{label}: moss; walls; rain")


def test_each_language_is_known_with_its_direction(pages):
    found = {code: pages[code].css_first("article [lang], article[lang]").attributes for code in SENTENCES}
    assert [attributes["lang"] for attributes in found.values()] == list(SENTENCES)
    assert [code for code, attributes in found.items() if attributes.get("dir") == "rtl"] == ["he", "ar", "fa"]


def test_of_two_abstracts_that_in_the_language_of_the_text_is_taken(pages):
    assert [abstract_of(pages[f"both-{code}"]) for code in ("en", "es")] == [[SENTENCES["en"]], [SENTENCES["es"]]]


@pytest.mark.parametrize(
    ("name", "value", "counts"),
    [
        ("dc:title", "Moss on Old Walls", True),
        ("dc:creator", "Ann Lee", True),
        ("prism:publicationName", "Small Plants", True),
        ("dc:title", "Ferns in Deep Wells", False),
        ("dc:creator", "Cy Dunn", False),
        ("prism:publicationName", "Sea Letters", False),
    ],
)
def test_a_doi_in_xmp_counts_only_where_the_pages_agree(library, name, value, counts):
    spaces = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/"'
    packet = (
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description {spaces}>'
        f"<prism:doi>10.1000/moss</prism:doi><{name}>{value}</{name}></rdf:Description></rdf:RDF>"
    )
    sheet = Sheet().put(72, 50, "Small Plants 4 (2020) 11-19", size=8).line(("B", "Moss on Old Walls"), size=18)
    sheet.line("Ann Lee and Bo Wu", gap=6).heading("Abstract").paragraph(prose("moss"))
    library.add({"a.pdf": pdf_bytes([sheet], xmp=packet)}).build()
    assert ("doi.org/10.1000/moss" in library.page("a")) == counts

"""The names that papers give to their usual sections, in many languages."""

import re
from functools import lru_cache

from papershelf.text.inline import Text, plain
from papershelf.text.keys import folded


def _any_of(names: str) -> str:
    return "|".join(folded(name) for name in names.split(","))


ABSTRACT_WORDS = (
    "Abstract,Summary,Resumen,Resumo,Résumé,Zusammenfassung,Kurzfassung,Riassunto,Samenvatting,Streszczenie,Abstrakt,"
    "Abstrak,Özet,Sammanfattning,Аннотация,Резюме,Анотація,Περίληψη,ملخص,الملخص,چکیده,תקציר,摘要,要旨,초록,요약"
)
REFERENCES_WORDS = (
    "References,Reference,Bibliography,Literature,Works cited,Referencias,Referenzen,Referenser,Referenties,"
    "Bibliographie,Bibliografia,Bibliografie,Literatur,Literatura,Literatuur,Literaturverzeichnis,Riferimenti,"
    "Piśmiennictwo,Kaynaklar,Kaynakça,Daftar pustaka,Литература,Список литературы,Література,Βιβλιογραφία,"
    "المراجع,منابع,מקורות,参考文献,參考文獻,引用文献,참고문헌,Obras citadas"
)
USUAL_WORDS = (
    "Introducción,Introdução,Introduzione,Einleitung,Введение,Métodos,Método,Metodología,Méthodes,Methoden,"
    "Material y métodos,Materiales y métodos,Material e métodos,Materiais e métodos,Resultados,Résultats,Ergebnisse,"
    "Discusión,Discussão,Diskussion,Conclusión,Conclusiones,Conclusão,Conclusões,Considerações finais,Заключение,"
    "Resultados y discusión,Resultados e discussão,Résultats et discussion,引言,结论,结语,서론,결론"
)
BACK_WORDS = (
    "Agradecimientos,Agradecimentos,Remerciements,Danksagung,致谢,Financiación,Financiamiento,Financiamento,"
    "Contribución de los autores,Contribuciones de los autores,Contribuição dos autores,Contribuições dos autores,"
    "Contribution des auteurs,Contributions des auteurs,Conflicto de intereses,Conflictos de interés,"
    "Conflito de interesses,Conflitos de interesse,Conflits d’intérêts,Interessenkonflikt"
)

# Each matches a whole title, as `folded` spells it.
ABSTRACT = re.compile(_any_of(ABSTRACT_WORDS))
REFERENCES = re.compile(
    r"\d*[a-z]?(?:supplement(?:al|ary)|additional|appendix|selected|methods|notesand|listof|cited|zitierte)?"
    rf"(?:{_any_of(REFERENCES_WORDS)})"
    r"(?:cited|citadas?|citees?|citat[ae]|consultadas?|list|andnotes|andfurtherreading|continued|references"
    r"|bibliogra(?:ficas|phiques|fici))?"
)
MAIN_SECTION = re.compile(
    r"introduction|background|relatedworks?|(?:(?:materials?|patients|subjects)and)?methods?|methodsandmaterials"
    r"|methodology|experiments|experimental(?:section|procedures)|results(?:anddiscussions?)?|discussions?"
    rf"|conclusions?|concludingremarks|limitations|executivesummary|(?:tableof)?contents|{_any_of(USUAL_WORDS)}"
)
BACK_SECTION = re.compile(
    r"acknowledge?ments?|appendix|appendices|(?:supplementa(?:ry|l)|supporting)(?:materials?|information|data)"
    r"|broaderimpacts?|(?:data|code)availability(?:statement)?|funding|authors?contributions?"
    rf"|(?:declarationof)?(?:competing|conflicts?of)interests?|{_any_of(BACK_WORDS)}"
)
USUAL_SECTION = re.compile("|".join(name.pattern for name in (ABSTRACT, MAIN_SECTION, BACK_SECTION, REFERENCES)))
LONGEST_NAME = 100  # characters, with marks and letter spacing


def names_abstract(title: Text) -> bool:
    return _names(ABSTRACT, title)


def names_references(title: Text) -> bool:
    return _names(REFERENCES, title)


def names_main_section(title: Text) -> bool:
    return _names(MAIN_SECTION, title)


def names_back_section(title: Text) -> bool:
    return _names(BACK_SECTION, title)


def names_usual_section(title: Text) -> bool:
    """Whether a line that says only this is nearly always a heading."""
    return len(title) < LONGEST_NAME and bool(_usual_key(title))


def _names(section: re.Pattern[str], title: Text) -> bool:
    key = _usual_key(title) if len(title) < LONGEST_NAME else ""
    return bool(key and section.fullmatch(key))


@lru_cache(maxsize=1024)  # each title is asked about several times
def _usual_key(title: Text) -> str:
    """Empty for a title that is none of the usual ones."""
    key = folded(plain(title))
    return key if USUAL_SECTION.fullmatch(key) else ""

"""Parse inline Markdown into marked text.

Extractors wrap each run of one font in asterisks wherever it falls, as in "*f* ( *x* )*,*". CommonMark's flanking
rules leave many of those as raw asterisks, so spans are paired here by a looser rule.
"""

import html
import re
from operator import itemgetter

from papershelf.model.draft import Dialect, Evidence
from papershelf.restore.parse.link_targets import LOCAL_TARGET
from papershelf.restore.parse.maths import inline_latex, is_inline_latex
from papershelf.restore.parse.tags import parse_tags, shielded_address
from papershelf.text.inline import CODE, CODE_END, EM, EM_END, MARKS, SHIELDS, STRONG, STRONG_END, Text, link

LABEL = r"\[((?:[^\[\]\n]++|\[[^\[\]\n]*+\])*+)\]"
WEB_LINK = re.compile(rf"{LABEL}\(((?:https?|ftp|mailto):(?:[^\s(){MARKS}]++|\([^\s()]*+\))*+)(?: \"[^\"\n]*\")?\)")
IN_PAGE_LINK = re.compile(rf"{LABEL}\(#[^\s()]*+\)")  # its target is the converter's, and we link citations anew
LOCAL_LINK = re.compile(rf"(?<!!){LABEL}\(<?{LOCAL_TARGET}>?(?: \"[^\"\n]*\")?\)")
SPACE_AT_WRAP = re.compile(r"\n(?: |(?<= \n))")
BARE_LINK = re.compile(r"<(https?://[^\s<>]++)>")
CODE_SPAN = re.compile(r"`(?<![\w`\\]`)([^`\n]++)`(?!`)")
STRONG_EM_SPAN = re.compile(r"\*\*\*([^\s*][^*\n]*+)\*\*\*")
STRONG_SPAN = re.compile(r"\*\*([^\s*](?:[^*\n]++|\*(?!\*))*+)\*\*")
EM_SPAN = re.compile(r"\*([^\s*][^*\n]*+)(?<!\s)\*")
UNDERSCORE_SPAN = re.compile(r"_(?<![^\W_]_)([^\s_][^_\n]*+)(?<!\s)_(?![^\W_])")
UNDERSCORE_STRONG_SPAN = re.compile(r"__(?<!\w__)([^\s_][^_\n]* [^_\n]*+)(?<!\s)__(?!\w)")  # "__init__" is a name
# pymupdf4llm 2 closes up the spaces in a cell: "0_._05", "1.4_±_0.1", "10_−_3".
SIGN_BETWEEN_DIGITS = re.compile(r"_(?<=[\d%]_)([^\w\s])_(?=\d)")
UNDERSCORED_SIGN = re.compile(r"_([^\w\s]{1,2}|[Α-ω])_(?:(?=[^\W_])|(?<=[^\W_]_._))")
ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")

DOLLAR_LATEX = re.compile(rf"\$(?<![\\$]\$)(\$?)((?:[^$\\{MARKS}]|\\.){{1,2000}}+)\$\1(?!\d)", re.DOTALL)
TAGGED_LATEX = re.compile(rf'<(eq|math)(?: display="\w+")?>([^<{MARKS}]++)</\1>')  # in MinerU's and Marker's tables
BRACKET_LATEX = re.compile(rf"\\\(((?:[^\\{MARKS}]|\\[^()])++)\\\)|\\\[((?:[^\\{MARKS}]|\\[^\[\]])++)\\\]")
ASIDE = re.compile(r"(?=.*(?:[A-Za-z]{2} [A-Za-z]{3}|(?:19|20)\d\d))[^\\=^_{]*")
LATEX_COMMAND = re.compile(r"\\[A-Za-z]{2}|\^")
TEXT_COMMAND = re.compile(r"\\(textbf|textit|emph|texttt|underline|textsc|url|href\{[^{}\s]*+\})\{([^{}]*+)\}")
TEXT_STYLES = {"textbf": (STRONG, STRONG_END), "textit": (EM, EM_END), "emph": (EM, EM_END), "texttt": (CODE, CODE_END)}
ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# Extractors that keep the page's lines escape nothing: their "*A \* *B*" and "V \{v}" are differences of sets.
SURE_ESCAPE = re.compile(r"\\([\[_#$%&<>`]|(?<!\[\\)\]|(?<![ *]\\)\*)")

# Literal text hides its punctuation behind further noncharacters until the other rules have run.
SHIELD_OF = dict(zip("*_`<>&[]\\$~", SHIELDS, strict=False))
SHIELD = str.maketrans(SHIELD_OF)


def parse_spans(markdown: str, evidence: Evidence) -> Text:
    text = markdown.strip()
    if "\n" in text and ("\t" in text or SPACE_AT_WRAP.search(text)):
        text = "\n".join(map(str.strip, text.split("\n")))
    if "~" in text and evidence.dialect is not Dialect.CLEAN:
        text = text.replace("~~", "")  # converters take an underline or a root's bar for striking out
    if not ("`" in text or "<" in text or "&" in text or "\\" in text or "$" in text or ("]" in text and "](" in text)):
        return _parse_emphasis(text) if "*" in text or "_" in text else text
    text = _parse_emphasis(_parse_literals_and_links(text, evidence))
    if "&" in text:
        text = ENTITY.sub(_entity, text)
    for character, shield in SHIELD_OF.items():
        if shield in text:
            text = text.replace(shield, character)
    return text.strip()


def _parse_literals_and_links(text: str, evidence: Evidence) -> Text:
    text = CODE_SPAN.sub(_code, text) if "`" in text else text
    if "<" in text and "</" in text:
        text = TAGGED_LATEX.sub(lambda match: inline_latex(html.unescape(match[2])).translate(SHIELD), text)
    if "$" in text:
        text = _parse_dollars(text)
    if "\\" in text:
        text = TEXT_COMMAND.sub(_text_command, BRACKET_LATEX.sub(_bracket_latex, text))
        text = (SURE_ESCAPE if evidence.keeps_line_wraps else ESCAPE).sub(lambda m: m[1].translate(SHIELD), text)
    if "](" in text:
        text = IN_PAGE_LINK.sub(itemgetter(1), text) if "#" in text else text
        text = WEB_LINK.sub(lambda match: link(match[1], shielded_address(match[2])), text)
        text = LOCAL_LINK.sub(itemgetter(1), text) if "](" in text else text
    if "<" in text:
        text = parse_tags(BARE_LINK.sub(lambda match: match[1].translate(SHIELD), text))
    return text


def _parse_emphasis(text: Text) -> Text:
    if "**" in text:
        if "***" in text:
            text = _marked(STRONG_EM_SPAN, STRONG + EM, EM_END + STRONG_END, text)
        text = _marked(STRONG_SPAN, STRONG, STRONG_END, text)
    if "*" in text:
        text = _marked(EM_SPAN, EM, EM_END, text)
    if "_" in text:
        text = SIGN_BETWEEN_DIGITS.sub(itemgetter(1), text)
        text = _marked(UNDERSCORE_STRONG_SPAN, STRONG, STRONG_END, text)
        text = _marked(UNDERSCORE_SPAN, EM, EM_END, text)
        text = UNDERSCORED_SIGN.sub(itemgetter(1), text)
    return text


def _marked(span: re.Pattern[str], start: str, end: str, text: Text) -> Text:
    """Like `span.sub`, without a call for each of a paper's thousand spans."""
    parts = span.split(text)
    return (f"%s{start}%s{end}" * (len(parts) // 2) + "%s") % tuple(parts)


def _code(match: re.Match[str]) -> Text:
    """Extractors put backticks around whatever is in a fixed-width font, a whole link included."""
    return match[1] if WEB_LINK.fullmatch(match[1]) else CODE + match[1].translate(SHIELD) + CODE_END


def _parse_dollars(text: Text) -> Text:
    """The sign that fails to close a sum of money may still open a formula."""
    pieces = []
    done = position = 0
    while match := DOLLAR_LATEX.search(text, position):
        if is_inline_latex(match[2]):
            pieces += [text[done : match.start()], inline_latex(match[2]).translate(SHIELD)]
            done = position = match.end()
        else:
            position = match.end(2)
    return "".join(pieces) + text[done:]


def _bracket_latex(match: re.Match[str]) -> Text:
    """The same brackets are Markdown's escapes, around a citation or an aside."""
    is_latex = not ASIDE.fullmatch(match[1]) if match[1] else LATEX_COMMAND.search(match[2])
    return inline_latex(match[1] or match[2]).translate(SHIELD) if is_latex else match[0]


def _text_command(match: re.Match[str]) -> Text:
    if match[1].startswith("href"):
        address = match[1].removeprefix("href{").removesuffix("}")
        return f"[{match[2]}]({address})"
    opening, closing = TEXT_STYLES.get(match[1], ("", ""))
    return opening + match[2] + closing


def _entity(match: re.Match[str]) -> str:
    """`html.unescape` would also find "&not" in "&notable;"."""
    character = html.unescape(match[0])
    if len(character) > 2:
        return match[0]
    return character if character.isprintable() else " "

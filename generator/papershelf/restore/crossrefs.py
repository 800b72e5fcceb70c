"""Link mentions of sections, floats and equations to those that exist.

"see Figs. 2 and 3, §4 and Eq. (5)"  →  four links
"""

import re

from papershelf.model.blocks import Block, Float, Formula, Heading
from papershelf.model.inline import Text, link, on_prose
from papershelf.restore.anchors import label_number
from papershelf.restore.draft import Draft

KINDS = {"sec": "section", "sub": "section", "§": "section", "app": "section", "cha": "section"}
KINDS |= {"fig": "figure", "tab": "table", "alg": "algorithm", "eq": "equation"}
KINDS |= {"图": "figure", "表": "table", "그림": "figure", "표": "table"}
NUMBER = r"(?:[IVX]{1,5}(?:[- .][A-H]\b\d?)?|[A-Z]?\d{1,3}|[A-Z])(?:\.\d{1,2}){0,3}(?![A-Z\d]|[a-z]{2})"
ITEM = re.compile(rf"\(({NUMBER})\)|({NUMBER})")
MENTION = re.compile(
    r"([Ss](?:ec(?:tions?|ts?\.|s?\.)?|ubsections?)|Chapters?|[Aa]pp(?:endi(?:x|ces)|\.)|[Ff]ig(?:ures?|s?\.?)|[Tt]ab(?:les?|\.)"
    r"|[Aa]lg(?:orithms?|\.)|[Ee]q(?:uations?|n?s?\.?)|§§?|图|表|그림|표)"
    rf" ?(?:{ITEM.pattern})(?:[a-h]?(?:, (?:and )?| and | to | & | ?[–-] ?)(?:{ITEM.pattern})){{0,8}}"
)
# "Table 2 of [7]" and "Section 3 in Lee (2016)" are about another paper.
OF_ANOTHER_WORK = re.compile(r" (?:of|in|from) (?:\[|Ref|[A-Z][\w-]+ (?:et al|\(|&|and [A-Z]))")


def link_cross_references(draft: Draft) -> None:
    targets = _targets(draft.paper.blocks)

    def link_mention(match: re.Match[str]) -> Text:
        text, end = match.string, match.end()
        is_inside_word = text[match.start() - 1 : match.start()].isalpha() and match[1].isascii()
        ends_at_link = text[end:] in (" of ", " in ", " from ") if len(text) - end < 7 else False
        if is_inside_word or ends_at_link or OF_ANOTHER_WORK.match(text, end):
            return match[0]
        kind = next(kind for prefix, kind in KINDS.items() if match[1].lower().startswith(prefix))
        parts: list[Text] = []
        position = 0
        for item in ITEM.finditer(match[0], len(match[1])):
            anchor = targets.get((kind, _key(item[1] or item[2])))
            if anchor and (position or (not parts and item.start() <= len(match[1]) + 1)):
                start = item.start() if parts else 0
                parts += [match[0][position:start], link(match[0][start : item.end()], f"#{anchor}")]
                position = item.end()
            if not match[1].rstrip(".").endswith(("s", "§§")):
                break
        return "".join(parts) + match[0][position:]

    def link_all(text: Text) -> Text:
        return on_prose(lambda part: MENTION.sub(link_mention, part), text) if len(text) > 4 else text

    if targets:
        draft.paper.rewrite(link_all)


def _key(number: str) -> str:
    return re.sub(r"[- ]", ".", number.removeprefix("Appendix").removeprefix("Chapter").strip(" .:)§"))


def _targets(blocks: list[Block]) -> dict[tuple[str, str], str]:
    targets: dict[tuple[str, str], str] = {}
    section = ""
    for block in blocks:
        if isinstance(block, Heading) and block.number:
            number = _key(block.number)
            if block.level == 1:
                section = number
            elif "." not in number:  # subsection "B" of section "IV" is cited as "IV-B"
                number = f"{section}.{number}"
            targets.setdefault(("section", number), block.anchor)
        elif isinstance(block, Float) and block.label:
            targets.setdefault((type(block).__name__.lower(), _key(label_number(block))), block.anchor)
        elif isinstance(block, Formula) and block.number:
            targets.setdefault(("equation", _key(block.number)), block.anchor)
    return targets

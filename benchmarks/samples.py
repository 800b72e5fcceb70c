"""Invented papers of any size: as rows of the main input format, as records and as a book."""

import csv
import gzip
import json
import random
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq
import pypdfium2

SMALL_WORDS = ["the", "a", "of", "in", "and", "which", "we", "that", "between", "under", "shows", "grows", "varies"]
NOUNS = ["pond", "moss", "wall", "tide", "kite", "thread", "sample", "method", "result", "error", "model", "season"]
NOUNS += ["water", "light", "count", "shade", "estimate", "measure", "garden", "stone", "wind", "morning", "shore"]
PAGES_A_PAPER = 16  # about 55 kB
ROWS_A_GROUP = 1000
PAGES_A_CHAPTER = 20
SCAN_DPI = 200

# Each is repeated to make one very long line.
RUNS = {
    "words": "pond moss ",
    "letters": "a",
    "spaces": " ",
    "brackets": "[",
    "citations": "[1], ",
    "parentheses": "(",
    "asterisks": "*",
    "emphasis": "*a ",
    "underscores": "_a ",
    "pipes": "|",
    "digits": "1",
    "numbers": "1.2 ",
    "dollars": "$a ",
    "tags": "<a ",
    "backslashes": "\\",
}


def title_of(number):
    return " ".join(random.Random(number).sample(NOUNS, 6)).title() + f", Part {number}"


def sentence(chance, references):
    words = " ".join(chance.choices(SMALL_WORDS + NOUNS, k=chance.randint(10, 24))).capitalize()
    return f"{words} [{chance.randint(1, references)}]." if chance.random() < 0.15 else f"{words}."


def pages_of(number, pages):
    """A paper's Markdown, a page at a time. Its references name the papers with lower numbers."""
    chance, references = random.Random(number), 2 * pages + 8
    for page in range(1, pages + 1):
        heading = f"## {page // 2 + 1} {chance.choice(NOUNS).title()} Studies\n\n" if page % 2 else ""
        prose = "\n\n".join(" ".join(sentence(chance, references) for _ in range(6)) for _ in range(5))
        yield f"{heading}{prose}\n\nFigure {page}: {sentence(chance, references)}\n\n{page}\n\n-----\n"
    entries = (
        f"[{n}] Ada Example and Bo Sample. {title_of(number - n)}. Journal of Examples, 2020."
        for n in range(1, references + 1)
    )
    yield "## References\n\n" + "\n\n".join(entries)


def row(number, text):
    about = {"id": f"paper-{number}", "title": title_of(number), "categories": ["cs.LG"]}
    return {"markdown_text": text, "pdf_metadata": about}


def library(papers, pages=PAGES_A_PAPER):
    return [row(number, text) for number in range(papers) for text in pages_of(number, pages)]


def short_rows(count, rows_a_paper=30):
    chance = random.Random(0)
    about = [sentence(chance, 1) for _ in range(997)]
    for index in range(count):
        yield row(index // rows_a_paper, f"{about[index % 997]} {about[index % 991]} It is number {index}.")


def write_parquet(rows, path):
    """A group at a time, so that a million rows need little memory."""
    rows = iter(rows)
    first = pa.Table.from_pylist(list(islice(rows, ROWS_A_GROUP)))
    with pq.ParquetWriter(path, first.schema) as writer:
        writer.write_table(first)
        while group := list(islice(rows, ROWS_A_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, first.schema))


def write_lines(rows, path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(item) + "\n" for item in rows)


def write_json(rows, path):
    path.write_text(json.dumps(rows), encoding="utf-8")


def write_arrow(rows, path):
    table = pa.Table.from_pylist(rows)
    with pa.ipc.new_stream(path, table.schema) as writer:
        writer.write_table(table, ROWS_A_GROUP)


def write_csv(rows, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def joined(rows):
    """Each paper's chunks as one text, by a file name."""
    papers = {}
    for item in rows:
        about = item["pdf_metadata"]
        papers.setdefault(about["id"].replace("/", "-"), [f"# {about['title']}"]).append(item["markdown_text"])
    return {name: "\n\n".join(parts) for name, parts in papers.items()}


def write_markdown(rows, folder):
    folder.mkdir(parents=True)
    for name, text in joined(rows).items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")


def write_bibtex(count, path):
    """A few thousand people write with one another, as in a large group's list."""
    chance = random.Random(0)
    people = [f"{family}{ending}, {given}".title() for family in NOUNS for ending in NOUNS for given in NOUNS[:8]]
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            fields = {
                "author": " and ".join(chance.sample(people, chance.randint(1, 8))),
                "title": title_of(number),
                "journal": f"Journal of {chance.choice(NOUNS).title()} Studies",
                "year": chance.randint(1990, 2026),
                "doi": f"10.5555/example.{number}",
                "abstract": " ".join(sentence(chance, 1) for _ in range(8)),
            }
            lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
            file.write(f"@article{{work{number},\n{lines}}}\n")


def book_html(pages):
    """Each section fills most of an A5 page."""
    chance, parts = random.Random(0), ["<style>body{font:10pt serif}h3{break-after:avoid}</style><h1>Ponds</h1>"]
    for page in range(pages):
        chapter, section = divmod(page, PAGES_A_CHAPTER)
        parts.append(f'<section style="break-before:{"page" if page else "auto"}">')
        parts += [f"<h2>{chapter + 1} {title_of(chapter)}</h2>"] * (section == 0)
        parts.append(f"<h3>{chapter + 1}.{section + 1} {chance.choice(NOUNS).title()} Studies</h3>")
        parts += [f"<p>{' '.join(sentence(chance, 1) for _ in range(5))}</p>" for _ in range(4)]
        parts.append("</section>")
    return "".join(parts)


def write_scan(pdf, path):
    with pypdfium2.PdfDocument(pdf) as document:
        first, *rest = (page.render(scale=SCAN_DPI / 72, grayscale=True).to_pil().convert("L") for page in document)
    first.save(path, save_all=True, append_images=rest, resolution=SCAN_DPI)


FORMATS = {
    "papers.parquet": write_parquet,
    "papers.arrow": write_arrow,
    "papers.jsonl": write_lines,
    "papers.jsonl.gz": write_lines,
    "papers.json": write_json,
    "papers.csv": write_csv,
    "markdown": write_markdown,
}

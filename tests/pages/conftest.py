import pytest
from PIL import Image

import papershelf

FILLER = "\n\n".join(
    f"On day {day} the water stood still, and the reeds were counted once again by hand." for day in range(25)
)
COLUMNS = range(1, 16)
TIDES = f"""# Tides in Garden Ponds

Mara Lindqvist and Iñigo Okafor

## Abstract

We measure how far the moon lifts the surface of a small pond, and find that it hardly does.

## 1 Introduction

{FILLER}

Wind matters more than the moon [1], as Figure 1 shows. Silt was studied before [2].[^1]

{FILLER}

## 2 Method

![](pond.png)

Figure 1: The pond at dawn.

Table 1: Depth by day.

|{"".join(f" Station{column} |" for column in COLUMNS)}
|{"---|" * len(COLUMNS)}
|{"".join(f" {column}.125 |" for column in COLUMNS)}

$$h = {" + ".join(f"a_{{{column}}} x^{{{column}}}" for column in COLUMNS)}$$

The total is ${" + ".join(f"b_{{{column}}}" for column in COLUMNS)}$ in all, as others found [1, 2].

{FILLER}

[^1]: The silt was brown.

## References

[1] A. Quill. Wind on Shallow Puddles. Journal of Small Waters, 2019.

[2] B. Reed. A Theory of Silt. Mud Letters, 1999.
"""
WIND = "# Wind on Shallow Puddles\n\nAda Quill\n\n## Abstract\n\nA breeze moves a puddle.\n"
CHINESE = "# 池塘水位的观测\n\n## 摘要\n\n" + "我们每天早晨观测池塘的水位，并且记录风向和雨量。" * 20
CORRECTIONS = """
tides: {year: 2021, tags: [moon], pdf: "https://example.org/tides.pdf", authors: [Mara Lindqvist, Iñigo Okafor]}
wind: {year: 2019, tags: [weather], authors: [Ada Quill]}
"""


@pytest.fixture(scope="session")
def build_ponds(tmp_path_factory):
    """Builds a library of three invented papers, with any further files, and gives its folder."""

    def build(files):
        folder = tmp_path_factory.mktemp("ponds")
        sources = {"papers/tides.md": TIDES, "papers/wind.md": WIND, "papers/levels.md": CHINESE}
        for name, text in {**sources, "papers.yml": CORRECTIONS, **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        Image.new("RGB", (400, 240), "teal").save(folder / "papers/pond.png")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("papershelf.writers.catalogue.PAPERS_A_PAGE", 2)
            result = papershelf.build([str(folder / "papers")], folder=folder)
        assert result.complete, result.refusals
        return folder

    return build


@pytest.fixture(scope="session")
def ponds(build_ponds):
    return build_ponds({})


@pytest.fixture(scope="session")
def home(ponds, serve):
    return serve(ponds / "site")

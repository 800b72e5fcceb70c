"""The user's own images: find the ones that a paper names, and publish them beside its page.

![](/content/images/p-2-0.png)  →  the file p-2-0.png from one of the manuscript's image folders
"""

import base64
import hashlib
import io
import re
from collections.abc import Iterable, Iterator
from itertools import product, takewhile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from papershelf import disk
from papershelf.model.blocks import Block, Float, Formula, Picture, every_block
from papershelf.model.manuscript import Manuscript
from papershelf.model.paper import Paper
from papershelf.text.inline import LINK_SPAN, Text, damaged, inline_picture

REMOTE_PICTURE = re.compile(r"https?://[^\s/]", re.IGNORECASE)
DATA_ADDRESS = re.compile(r"data:[^,]{0,100};base64,", re.IGNORECASE)
MACHINE_PATH = re.compile(r"(?:file:|~|[A-Za-z]:)?[\\/].*\.\w{3,4}")
FILE_NAME = re.compile(r"(?!\.\.$|[A-Za-z]:$)[^\x00-\x1f]{1,255}")
PATH_SEPARATOR = re.compile(r"[\\/]+")
ENDING = re.compile(r"\.(?:jpe?g|png|gif|tiff?|eps|pdf)$", re.IGNORECASE)
ENDINGS = (".jpg", ".png", ".tif", ".gif")  # of several copies, the GIF is a thumbnail
TO_PICTURE = "picture:"  # a reader writes a picture in a line as a link to this and its name
PIXELS_AN_EM = 16
TALLEST_IN_LINE = 2.5  # ems

# SVG is left out because it can carry scripts, which would run on the library's own address.
READABLE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "TIFF", "BMP")
MAX_BYTES = 50_000_000  # GitHub warns of larger files
MAX_PIXELS = 80_000_000  # decoding takes four bytes a pixel
MAX_PATH_DEPTH = 8  # of the folders in a written path, only the last few can mean anything here


class ImageFile(NamedTuple):
    data: bytes
    suffix: str
    width: int  # in CSS pixels
    height: int


def attach_images(paper: Paper, manuscript: Manuscript) -> None:
    """Give each picture its address and size. One that cannot be found or decoded keeps an empty address."""
    _attach_all(paper, pictures_in(paper.blocks), manuscript.image_folders, ())


def attach_named_pictures(paper: Paper, folders: tuple[Path, ...]) -> None:
    """For a publisher's file, which may name a picture with no ending or another, and may set one in a line."""

    def in_line(match: re.Match[str]) -> Text:
        if not match[1].startswith(TO_PICTURE):
            return match[0]
        picture = Picture(match[1].removeprefix(TO_PICTURE))
        _attach_all(paper, [picture], folders, ENDINGS)
        if picture.address not in paper.files:
            return damaged(match[3])
        return inline_picture(picture.address, match[3], min(picture.height / PIXELS_AN_EM, TALLEST_IN_LINE), 0)

    _attach_all(paper, pictures_in(paper.blocks), folders, ENDINGS)
    paper.rewrite_everything(lambda text: LINK_SPAN.sub(in_line, text))


def _attach_all(paper: Paper, pictures: Iterable[Picture], folders: tuple[Path, ...], endings: tuple[str, ...]) -> None:
    found: dict[str, ImageFile | None] = {}
    for picture in (picture for picture in pictures if not picture.address):
        source = picture.source.strip()
        if MACHINE_PATH.fullmatch(picture.alt) or picture.alt == source:
            picture.alt = ""
        if REMOTE_PICTURE.match(source):
            picture.address = source
            continue
        if source not in found:
            names = [source, *(ENDING.sub("", source) + ending for ending in endings)]
            contents = (data for name in names for data in _contents(name, folders, paper.image_paths))
            found[source] = next(filter(None, map(_decode, contents)), None)
        picture.source = "" if DATA_ADDRESS.match(source) else PATH_SEPARATOR.split(unquote(source))[-1]
        if image := found[source]:
            attach(paper, picture, image)


def attach(paper: Paper, picture: Picture, image: ImageFile) -> None:
    """Files are named by their content, so names never collide and browsers never show a stale picture."""
    picture.address = f"{hashlib.sha256(image.data).hexdigest()[:12]}.{image.suffix}"
    picture.width, picture.height = image.width, image.height
    paper.files[picture.address] = image.data


def pictures_in(blocks: Iterable[Block]) -> Iterator[Picture]:
    for block in every_block(blocks):
        if isinstance(block, Float):
            yield from block.pictures
        elif isinstance(block, Formula) and block.picture:
            yield block.picture


def _contents(source: str, folders: tuple[Path, ...], tried: list[str]) -> Iterator[bytes]:
    """The contents of whatever `source` may stand for, likeliest first."""
    if prefix := DATA_ADDRESS.match(source):
        try:
            yield base64.b64decode(unquote(source[prefix.end() :]) + "==")
        except ValueError:
            return
    else:
        for name, folder in product(_names(source), folders):
            tried.append(path := str(folder / name))
            if disk.signature(path) and (data := _read_inside(folder, name)):
                yield data


def _names(source: str) -> Iterator[str]:
    """A path was written on another machine, so try each of its tails, down to the bare name."""
    for spelling in dict.fromkeys((source, unquote(source))):
        parts = PATH_SEPARATOR.split(spelling)[::-1][:MAX_PATH_DEPTH]
        parts = list(takewhile(FILE_NAME.fullmatch, parts))[::-1]
        yield from ("/".join(parts[start:]) for start in range(len(parts)))
        yield from (f"images/{name}" for name in parts[-1:])


def _read_inside(folder: Path, name: str) -> bytes | None:
    try:
        path = (folder / name).resolve(strict=True)
        if path.is_relative_to(folder.resolve()) and path.is_file() and path.stat().st_size <= MAX_BYTES:
            return path.read_bytes()
    except (OSError, ValueError, RuntimeError):  # no such file, an impossible name, a loop of links
        pass
    return None


def _decode(data: bytes) -> ImageFile | None:
    from PIL import Image

    from papershelf.bare_images import bare_image

    try:
        with Image.open(io.BytesIO(data), formats=READABLE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                return None
            image.load()  # a file that was cut short fails only here
            bare, suffix, size = bare_image(image, data)
            return ImageFile(bare, suffix, *size)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None

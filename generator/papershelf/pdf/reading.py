"""One PDF while it is read: what each step decides from, and the paper that it adds to."""

from dataclasses import dataclass

from papershelf.model.blocks import Picture
from papershelf.model.draft import Draft
from papershelf.model.paper import Doubt, DoubtKind, Paper
from papershelf.pdf.file.document import Document
from papershelf.pdf.layout import Layout
from papershelf.pictures import ImageFile, attach


@dataclass(slots=True)
class Reading:
    document: Document
    layout: Layout
    draft: Draft

    @property
    def paper(self) -> Paper:
        return self.draft.paper

    def doubt(self, code: DoubtKind, page: int = 0, detail: str = "") -> None:
        if (doubt := Doubt(code, page, detail)) not in self.paper.doubts:
            self.paper.doubts.append(doubt)

    def picture(self, image: ImageFile, alt: str = "") -> Picture:
        """Publish the image beside the paper's page."""
        picture = Picture(source="", alt=alt)
        attach(self.paper, picture, image)
        return picture

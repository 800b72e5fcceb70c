// What a paper's page gains from JavaScript. It can be read without any of it.

import { copyButton } from "./copying.js";
import { element, onEach } from "./dom.js";
import { enlargePictures } from "./enlarge.js";
import { offerLatex } from "./maths.js";
import { followOutline } from "./outline.js";
import { showPreviews } from "./previews.js";
import { fitToPrint } from "./printing.js";
import { returnFocus } from "./returning.js";
import "./top.js";

function offerCopy(bibtex) {
  const entry = bibtex.querySelector("pre");
  const select = () => {
    bibtex.open = true;
    getSelection().selectAllChildren(entry);
  };
  bibtex.before(copyButton("Copy BibTeX", `${entry.textContent}\n`, select));
}

/** What scrolls must be reachable by keyboard; what fits should not cost a tab stop. */
function focusWhatScrolls(paper) {
  const observer = new ResizeObserver((changes) => {
    const scrolls = changes.map(({ target }) => target.scrollWidth > target.clientWidth || target.closest("details"));
    changes.forEach(({ target }, at) => (scrolls[at] ? (target.tabIndex = 0) : target.removeAttribute("tabindex")));
  });
  paper.querySelectorAll(".scroll, .lines, pre, :scope > :has(math)").forEach((box) => observer.observe(box));
}

/** A cell cannot stick to the edge of a table that scrolls, but a box around its words can. */
function keepSpanningInSight(paper) {
  for (const cell of paper.querySelectorAll("[colspan]")) {
    cell.append(element("span", { className: "ps-spanning" }, ...cell.childNodes));
  }
}

onEach(".ps-outline", followOutline);
onEach(".ps-paper .bibtex", offerCopy);
onEach(".ps-paper", (paper) => {
  showPreviews(paper);
  enlargePictures(paper);
  offerLatex(paper);
  focusWhatScrolls(paper);
  keepSpanningInSight(paper);
  returnFocus(paper);
  fitToPrint(paper);
});

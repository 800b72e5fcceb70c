// Let a reader copy a formula's LaTeX: with a button on each display, and in any selection.

import { copyButton } from "./copying.js";
import { element } from "./dom.js";

const FORMULAS = ".math[title], math[alttext]";

const delimited = (formula) => (formula.title ? `$${formula.title}$` : `$$${formula.getAttribute("alttext")}$$`);
const formulaAround = (node) => (node.closest ? node : node.parentElement).closest(FORMULAS);

function addButton(formula) {
  const select = () => getSelection().selectAllChildren(formula); // the reader's own copy command then gives the LaTeX
  const button = copyButton("Copy LaTeX", formula.getAttribute("alttext"), select);
  button.className = "added copy-latex";
  formula.closest(".formula")?.append(button);
}

/** A formula that is selected in part is copied whole. */
function copySelection(event, paper) {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const [first, last] = [range.startContainer, range.endContainer].map(formulaAround);
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  const copy = element("div", { style: "position: fixed; left: -200vw" }, range.cloneContents());
  const formulas = copy.querySelectorAll(FORMULAS);
  if (!formulas.length) return;
  copy.querySelectorAll(".added").forEach((added) => added.remove());
  event.clipboardData.setData("text/html", copy.innerHTML);
  formulas.forEach((formula) => formula.replaceWith(delimited(formula)));
  paper.append(copy); // innerText parts paragraphs only where they are laid out
  event.clipboardData.setData("text/plain", copy.innerText.trim());
  copy.remove();
  event.preventDefault();
}

export function offerLatex(paper) {
  paper.querySelectorAll("math[alttext]").forEach(addButton);
  paper.addEventListener("copy", (event) => copySelection(event, paper));
}

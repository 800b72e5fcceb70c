// Mark the section being read in the outline.

import { targetOf } from "./dom.js";

const READING_LINE = 130; // pixels from the top: a little below where a jump puts a heading

export function followOutline(outline) {
  const sections = [...outline.querySelectorAll("li a")].map((link) => ({ link, heading: targetOf(link) }));
  let current;

  function currentLink() {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const line = atEnd ? innerHeight : READING_LINE;
    const chosen = atEnd && sections.find(({ heading }) => heading.matches(":target") && top(heading) > 0);
    return (chosen || sections.findLast(({ heading }) => top(heading) < line))?.link;
  }

  function update() {
    const link = currentLink();
    if (link === current) return;
    current?.removeAttribute("aria-current");
    current = link;
    current?.setAttribute("aria-current", "location");
    reveal();
  }

  // scrollIntoView would move the page as well.
  function reveal() {
    if (current) outline.scrollTop = current.offsetTop - outline.clientHeight / 2;
  }

  addEventListener("scroll", update, { passive: true });
  outline.addEventListener("toggle", reveal);
  outline.addEventListener("click", ({ target }) => target.closest("a") && outline.hidePopover());
  update();
}

const top = (heading) => heading.getBoundingClientRect().top;

// The search box in the header. The rest of search is fetched only when the reader types.

import { hasMaterialSearch, isArrow, onPause, onSlash, stepThrough } from "./input.js";

const RESULTS_SHOWN = 5;

const box = document.querySelector(".search-box");
const input = box.querySelector("input");
const panel = box.querySelector(".search-box__panel");
const status = box.querySelector(".search-status");
const list = box.querySelector("[role=listbox]");
let cameFrom;

function open() {
  cameFrom = document.activeElement;
  input.focus({ preventScroll: true });
  input.select();
}

function close() {
  box.classList.remove("search-box--open");
  expand(false);
}

function leave() {
  input.blur();
  close();
  if (cameFrom !== input) cameFrom?.focus({ preventScroll: true });
  cameFrom = undefined;
}

function expand(expanded) {
  panel.hidden = !expanded;
  input.setAttribute("aria-expanded", expanded && list.children.length > 0);
  choose(undefined);
}

const chosen = () => list.querySelector("[aria-selected=true]");

function choose(option) {
  chosen()?.removeAttribute("aria-selected");
  input.removeAttribute("aria-activedescendant");
  if (!option) return;
  option.setAttribute("aria-selected", true);
  input.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

async function update() {
  const text = input.value;
  if (!text.trim()) return expand(false);
  const { message, options } = await answer(text);
  if (text !== input.value) return;
  options.forEach((option, at) => Object.assign(option, { id: `search-option-${at}`, role: "option", tabIndex: -1 }));
  list.replaceChildren(...options);
  list.hidden = !options.length;
  expand(box.matches(".search-box--open"));
  status.replaceChildren(...message);
}

async function answer(text) {
  const [{ Results, search }, view] = await Promise.all([import("./search.js"), import("./view.js")]);
  try {
    const { query, hits, suggestion } = await search(text);
    const results = new Results(query, hits);
    const options = (await results.next(RESULTS_SHOWN)).map((result) => view.resultOption(result, query));
    if (results.count) options.push(view.link(view.searchAddress(text), "search-box__all", "All results and filters"));
    return { message: view.summary(results, suggestion), options };
  } catch (error) {
    console.error(error);
    return { message: [view.FAILURE], options: [] };
  }
}

box.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") leave();
  else if (event.key === "Enter" && chosen()) chosen().click();
  else if (isArrow(event) && panel.hidden) update();
  else if (isArrow(event)) choose(stepThrough(list.children, chosen(), event.key));
  else return;
  event.preventDefault();
});
input.addEventListener("focus", () => box.classList.add("search-box--open"));
// Not on blur: on a phone, putting the keyboard away must leave the results in sight.
for (const type of ["focusin", "pointerdown"]) {
  document.addEventListener(type, (event) => box.contains(event.target) || close());
}
box.querySelector(".search-box__close").addEventListener("click", leave);
list.addEventListener("click", (event) => event.ctrlKey || event.metaKey || leave());
input.addEventListener("input", () => choose(undefined));
input.addEventListener("click", () => panel.hidden && update());
onPause(input, update);
onSlash(open);
box.querySelector("kbd").hidden = hasMaterialSearch();
// Material's instant navigation keeps the header, so a relative address would go stale.
box.setAttribute("action", box.action);

const arrivedFor = new URLSearchParams(location.search).get("highlight");
if (arrivedFor) import("./arrival.js").then(({ highlight }) => highlight(arrivedFor));

// The search page. The query and the filters live in the address, so that it can be shared.

import { isArrow, onPause, onSlash, stepThrough } from "./input.js";
import { Results, search } from "./search.js";
import { FAILURE, KIND_NAMES, resultItem, summary } from "./view.js";

const PAGE_SIZE = 10;

const form = document.getElementById("search-form");
const input = form.elements.q;
const filters = [...form.querySelectorAll("select")];
const [status, hint, list, more] = ["search-status", "search-hint", "results", "search-more"].map((id) =>
  document.getElementById(id),
);
const siteTitle = document.title;
let latest = 0; // numbers the searches, so that a slow one cannot overwrite the next
let results;

const valuesOf = (card, filter) => [card[filter.name] ?? []].flat().map(String);
const passes = (card, filters) =>
  filters.every((filter) => !filter.value || valuesOf(card, filter).includes(filter.value));

/** Offer the values that would leave a result, given the other filters. */
function offer(filter, hits) {
  const others = filters.filter((other) => other !== filter);
  const cards = hits.map((hit) => hit.card).filter((card) => passes(card, others));
  const values = [...new Set([filter.value, ...cards.flatMap((card) => valuesOf(card, filter))])]
    .filter(Boolean)
    .sort();
  fill(filter, filter.name === "year" ? values.reverse() : values, filter.value);
}

function fill(filter, values, chosen) {
  const label = (value) => (filter.name === "kind" && KIND_NAMES[value]) || value;
  filter.replaceChildren(filter.options[0], ...values.map((value) => new Option(label(value), value)));
  filter.value = chosen;
  filter.hidden = !values.length;
}

async function show(load) {
  const turn = ++latest;
  list.ariaBusy = true;
  const draw = await load().catch((error) => {
    console.error(error);
    return () => status.replaceChildren(FAILURE);
  });
  if (turn !== latest) return;
  draw();
  list.ariaBusy = false;
}

async function firstPage() {
  const text = input.value.trim();
  const { query, hits, suggestion } = text ? await search(text) : { query: { terms: [], parts: [] }, hits: [] };
  const found = new Results(
    query,
    hits.filter((hit) => passes(hit.card, filters)),
  );
  const page = await found.next(PAGE_SIZE);
  return () => {
    results = found;
    for (const filter of filters) offer(filter, hits);
    document.title = text ? `${text} - ${siteTitle}` : siteTitle;
    hint.hidden = Boolean(text);
    list.replaceChildren();
    add(page, text ? summary(results, suggestion) : []);
    if (hits.length && !found.count && filters.some((filter) => filter.value))
      status.append(" Try without the filters.");
  };
}

async function nextPage() {
  const page = await results.next(PAGE_SIZE);
  return () => add(page, summary(results))[0]?.querySelector("a").focus();
}

function add(page, message) {
  const items = page.map(resultItem);
  list.append(...items);
  status.replaceChildren(...message);
  more.hidden = !results.unread.length;
  return items;
}

function update() {
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", Object.assign(new URL(location), { search: new URLSearchParams(chosen) }));
  show(firstPage);
}

function moveFocus(event) {
  if (event.isComposing || event.target.matches("select")) return;
  if (event.key === "Escape") input.focus();
  if (!isArrow(event)) return;
  event.preventDefault();
  const item = stepThrough(list.children, event.target.closest("li"), event.key);
  (item?.querySelector("a") ?? input).focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  update();
});
for (const filter of filters) filter.addEventListener("change", update);
for (const part of [form, list]) part.addEventListener("keydown", moveFocus);
more.addEventListener("click", () => list.ariaBusy === "true" || show(nextPage));
onPause(input, update);
onSlash(() => {
  input.focus();
  input.select();
});

const asked = new URLSearchParams(location.search);
input.value = asked.get("q") ?? "";
for (const filter of filters) fill(filter, asked.getAll(filter.name).filter(Boolean), asked.get(filter.name) ?? "");
if (input.value) status.append("Searching…");
else input.focus();
show(firstPage);

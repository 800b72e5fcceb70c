// Filter and sort a list of papers, and keep the choice in the address.

import { fold } from "../search/terms.js";
import { element, onEach } from "./dom.js";
import { isAmong } from "./subjects.js";
import "./top.js";

const BATCH = 100; // entries drawn at once, which keeps each keystroke instant
const UNDATED = 9999; // sorts after every year
const FACETS = ["category", "tag", "year"];
const byTitle = new Intl.Collator(undefined, { numeric: true, ignorePunctuation: true }).compare;
const ORDERS = {
  oldest: (a, b) => (a.year || UNDATED) - (b.year || UNDATED),
  title: (a, b) => byTitle(a.title, b.title),
  cited: (a, b) => b.cited - a.cited,
};

const folded = (text) => fold(text).replace(/[‐–'’-]/g, "");

function entryOf(item) {
  const { year, cited, more = "" } = item.dataset;
  const link = item.querySelector("a");
  const id = link.getAttribute("href").split("/").at(-2);
  return {
    item,
    year: +year,
    cited: +cited,
    title: link.textContent,
    text: folded(`${item.textContent} ${more} ${id}`),
  };
}

async function itemsAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const sheet = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const link of sheet.querySelectorAll(".ps-entries a")) link.href = new URL(link.getAttribute("href"), address);
  return [...sheet.querySelectorAll(".ps-entries li")];
}

/** A long list is spread over several pages, and the others are fetched when the reader first filters it. */
async function allEntries(ownItems, pager) {
  const sheets = pager ? [...pager.querySelectorAll("li > *")] : [{}];
  const items = await Promise.all(sheets.map(({ href }) => (href ? itemsAt(href) : ownItems)));
  return items.flat().map(entryOf);
}

/** Semicolons part the labels, but one may also lie within a label. */
function labelsOf(item, facet) {
  const labels = item.dataset[facet] ? item.dataset[facet].split(";") : [];
  return labels.flatMap((_, from) =>
    labels.slice(from).map((_, more) => labels.slice(from, from + more + 1).join(";")),
  );
}

/** Add entries to the list, each under its year's heading if the order is by year. */
function append(list, items, byYear) {
  for (const item of items) {
    const last = list.lastElementChild?.lastElementChild;
    const startsYear = byYear && (last ? last.dataset.year !== item.dataset.year : item.dataset.year);
    if (startsYear) list.append(element("h2", { className: "ps-year" }, item.dataset.year || "Undated"));
    if (startsYear || !last) list.append(element("ul"));
    list.lastElementChild.append(item);
  }
}

function offerToSearch(text) {
  const href = new URL(`../../search/?${new URLSearchParams({ q: text })}`, import.meta.url);
  return [". ", element("a", { href, target: "_self" }, `Search the full text for “${text}”`)];
}

function chosen(entries, choice) {
  const words = folded(choice.get("filter") ?? "").split(/[\s,;]+/);
  const facets = FACETS.filter((name) => choice.has(name));
  const matching = entries.filter(
    ({ item, text }) =>
      words.every((word) => text.includes(word)) &&
      facets.every((name) => isAmong(choice.get(name), labelsOf(item, name))),
  );
  return matching.sort(ORDERS[choice.get("sort")] ?? (() => 0));
}

function startFilter(form) {
  const list = document.querySelector(".ps-filter ~ .ps-entries");
  if (!list) return;
  const [count, pager] = [".ps-count", ".ps-sheets"].map((selector) => document.querySelector(selector));
  const [ownItems, ownCount] = [[...list.querySelectorAll("li")], count.textContent];
  const more = element("button", { type: "button", className: "ps-more", hidden: true }, "Show more");
  const currentChoice = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  const isByYear = () => ["", "oldest"].includes(form.elements.sort.value);
  let loading;
  let waiting = [];

  function show(items, atOnce, ...message) {
    list.replaceChildren();
    append(list, items.slice(0, atOnce), isByYear());
    waiting = items.slice(atOnce);
    more.hidden = !waiting.length;
    count.replaceChildren(...message);
  }

  async function update() {
    const choice = currentChoice();
    if (pager) pager.hidden = choice.size > 0;
    if (!choice.size) return show(ownItems, Infinity, ownCount);
    loading ??= allEntries(ownItems, pager);
    const entries = await loading.catch(() => (loading = undefined));
    if (`${choice}` !== `${currentChoice()}`) return;
    if (!entries) return show([], 0, "The rest of the list could not be loaded. Check the connection and try again.");
    const items = chosen(entries, choice).map(({ item }) => item);
    const message = items.length === entries.length ? ownCount : `${items.length.toLocaleString("en")} of ${ownCount}`;
    const offer = !items.length && choice.has("filter") ? offerToSearch(choice.get("filter")) : [];
    show(items, pager ? BATCH : Infinity, message, ...offer);
  }

  const asked = new URLSearchParams(location.search);
  for (const control of form.elements) {
    const value = asked.get(control.name) ?? "";
    control.value = control.options
      ? ([...control.options].find((option) => isAmong(value, [option.value]))?.value ?? "")
      : value;
  }
  form.hidden = false;
  list.after(more);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    history.replaceState(history.state, "", currentChoice().size ? `?${currentChoice()}` : location.pathname);
    update();
  });
  more.addEventListener("click", () => {
    const [first] = waiting;
    append(list, waiting.splice(0, BATCH), isByYear());
    more.hidden = !waiting.length;
    first.querySelector("a").focus();
  });
  if (currentChoice().size) update();
}

onEach(".ps-filter", startFilter);

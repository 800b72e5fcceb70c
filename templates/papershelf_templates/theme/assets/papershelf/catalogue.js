// Filter and sort a list of papers, and keep the choice in the address.

import { fold } from "../search/terms.js";
import { element, onEach } from "./dom.js";

const BATCH = 100; // entries drawn at once, which keeps each keystroke instant
const FACETS = ["category", "tag", "year"];
const byTitle = new Intl.Collator(undefined, { numeric: true, ignorePunctuation: true }).compare;
const ORDERS = {
  oldest: (a, b) => (a.year || 9999) - (b.year || 9999),
  title: (a, b) => byTitle(a.title, b.title),
  cited: (a, b) => b.cited - a.cited,
};

const folded = (text) => fold(text).replace(/[‐–'’-]/g, "");

function entryOf(item) {
  const { year, cited, more = "" } = item.dataset;
  const link = item.querySelector("a");
  const id = link.getAttribute("href").split("/").at(-2);
  return { item, year: +year, cited: +cited, title: link.textContent, text: folded(`${item.textContent} ${more} ${id}`) };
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

function chosen(entries, choice) {
  const words = folded(choice.get("filter") ?? "").split(/\s+/);
  const facets = FACETS.filter((name) => choice.has(name));
  const matching = entries.filter(
    ({ item, text }) =>
      words.every((word) => text.includes(word)) &&
      facets.every((name) => `;${item.dataset[name] ?? ""};`.includes(`;${choice.get(name)};`)),
  );
  return matching.sort(ORDERS[choice.get("sort")] ?? (() => 0));
}

function startFilter(form) {
  const list = document.querySelector(".ps-entries ul");
  if (!list) return;
  const [count, pager] = [".ps-count", ".ps-sheets"].map((selector) => document.querySelector(selector));
  const [ownItems, ownCount] = [[...list.children], count.textContent];
  const more = element("button", { type: "button", className: "ps-more", hidden: true }, "Show more");
  const currentChoice = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  let loading;
  let waiting = [];

  function show(items, atOnce, message) {
    list.replaceChildren(...items.slice(0, atOnce));
    waiting = items.slice(atOnce);
    more.hidden = !waiting.length;
    count.textContent = message;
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
    show(items, pager ? BATCH : Infinity, message);
  }

  const asked = new URLSearchParams(location.search);
  for (const control of form.elements) control.value = asked.get(control.name) ?? "";
  form.hidden = false;
  list.after(more);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    history.replaceState(history.state, "", currentChoice().size ? `?${currentChoice()}` : location.pathname);
    update();
  });
  more.addEventListener("click", () => {
    const [first] = waiting;
    list.append(...waiting.splice(0, BATCH));
    more.hidden = !waiting.length;
    first.querySelector("a").focus();
  });
  if (currentChoice().size) update();
}

onEach(".ps-filter", startFilter);

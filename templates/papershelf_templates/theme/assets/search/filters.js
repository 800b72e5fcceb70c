// The search page's menus. Each offers the values that would leave a result, given the others.

import { NONE, isAmong, keyOf } from "../papershelf/subjects.js";
import { KIND_NAMES } from "./view.js";

const valuesOf = (card, menu) => [card[menu.name] ?? []].flat().map(String);

export const passes = (card, menus) => menus.every((menu) => !menu.value || isAmong(menu.value, valuesOf(card, menu)));

export function offerChoices(menus, hits) {
  for (const menu of menus) {
    const others = menus.filter((other) => other !== menu);
    const cards = hits.map((hit) => hit.card).filter((card) => passes(card, others));
    const options = new Map();
    for (const card of cards) {
      valuesOf(card, menu).forEach((value, at) => {
        if (!options.has(keyOf(value))) options.set(keyOf(value), new Option(label(menu, value, card, at), value));
      });
    }
    const sorted = [...options.values()].sort((first, second) => first.text.localeCompare(second.text));
    if (menu.name === "year") sorted.reverse();
    if (sorted.length && cards.some((card) => !valuesOf(card, menu).length))
      sorted.push(new Option(label(menu, NONE), NONE));
    fill(menu, menu.value, sorted);
  }
}

/** The chosen value is offered even if no result has it. */
export function fill(menu, chosen, options = []) {
  const own =
    chosen && (options.find(({ value }) => keyOf(value) === keyOf(chosen)) ?? new Option(label(menu, chosen), chosen));
  menu.replaceChildren(menu.options[0], ...new Set(own ? [...options, own] : options));
  menu.value = own ? own.value : "";
  const isOfOneKind = menu.name === "kind" && options.length === 1 && !own;
  menu.hidden = menu.length < 2 || isOfOneKind;
}

function label(menu, value, card, at) {
  if (value === NONE) return `No ${menu.name}`;
  const name = menu.name === "category" && card?.categoryNames?.[at];
  return name && name !== value ? `${name} · ${value}` : (menu.name === "kind" && KIND_NAMES[value]) || value;
}

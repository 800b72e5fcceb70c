// Find the pages that match a query and put them in order, without fetching their text.

import { loadCards, lookUp } from "./library.js";

export const RANK = { exact: 0, title: 1, named: 2, verbatim: 3, phrase: 4, words: 5 };
// Each term costs a download. The rest of a longer query is checked against the text of the results.
export const MOST_TERMS = 6;
// A shorter title may be in a query by chance.
const DISTINCT_TITLE_WORDS = 4;
// A word that so few pages have may be misspelt there too.
const RARE = 2;
const CITATION_WORDS = new Set(["et", "al"]);

/** Returns the hits, best first, and the query's terms that no page has (`unknown`) or hardly any (`rare`). */
export async function rank(query) {
  const [cards, { scores, inOrder, unknown, rare }] = await Promise.all([loadCards(), consultIndex(query)]);
  const hits = [];
  for (const [key, card] of cards) {
    const byText = inOrder.has(key) ? RANK.phrase : scores.has(key) ? RANK.words : undefined;
    const place = rankByCard(card, query) ?? byText;
    if (place !== undefined) hits.push({ card, query, rank: place, score: scores.get(key) ?? 0 });
  }
  return { hits: hits.sort(byRank), unknown, rare };
}

export const byRank = (first, second) => first.rank - second.rank || second.score - first.score;

async function consultIndex(query) {
  const terms = query.terms.slice(0, MOST_TERMS);
  if (!terms.length) return { scores: new Map(), inOrder: new Map(), unknown: [], rare: [] };
  const required = firstRuns(query.parts);
  // Left to itself, Pagefind answers an unknown word with any word that starts it, so each part is looked up alone.
  const [scores, inOrder, ...holders] = await Promise.all([
    lookUp(terms, { together: false }),
    lookUp(terms, { together: true }),
    ...required.map((run) => lookUp(run, { together: true })),
  ]);
  const holdsAll = ([key]) => holders.every((pages) => pages.has(key));
  const heldByAtMost = (pages) => required.filter((_, at) => holders[at].size <= pages).flat();
  return { scores: new Map([...scores].filter(holdsAll)), inOrder, unknown: heldByAtMost(0), rare: heldByAtMost(RARE) };
}

/** The terms of each part, as far as the first MOST_TERMS go. */
function firstRuns(parts) {
  const runs = [];
  for (const { terms } of parts) {
    const room = MOST_TERMS - runs.flat().length;
    if (room) runs.push(terms.slice(0, room));
  }
  return runs;
}

/** This is what puts a paper above those that only cite it. */
function rankByCard({ ids, titleWords, nameWords }, query) {
  if (query.identifier) return ids.some((id) => id.toLowerCase() === query.identifier) ? RANK.exact : undefined;
  const words = ` ${query.words.join(" ")} `;
  if (titleWords === words) return RANK.exact;
  if (titleWords.includes(words)) return RANK.title;
  if (words.includes(titleWords) && titleWords.trim().split(" ").length >= DISTINCT_TITLE_WORDS) return RANK.named;
  const names = query.parts.map((part) => part.words.join(" ")).filter((name) => !CITATION_WORDS.has(name));
  const named = names.length && names.every((name) => (titleWords + nameWords).includes(` ${name} `));
  return named ? RANK.named : undefined;
}

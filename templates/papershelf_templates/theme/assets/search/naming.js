// Tell from a page's card alone whether a query names it. This is what puts a paper above those that only cite it.

import { slips } from "./spelling.js";
import { isCommon, wordsOf } from "./terms.js";

const BEST_FIRST = ["exact", "cited", "nearTitle", "title", "named", "verbatim", "phrase", "words", "forms"];
export const RANK = Object.fromEntries(BEST_FIRST.map((name, at) => [name, at]));
// A shorter title may be in a query by chance.
const DISTINCT_TITLE_WORDS = 4;
// Of a query's letters, how many may differ from a title that is still nearly equal.
const NEAR_SHARE = 0.15;
const MOST_SLIPS = 4;
// With one word wrong, at least this many others must be right.
const FEWEST_RIGHT_WORDS = 2;
const CITATION_WORDS = new Set(["et", "al"]);
const YEAR = /^((?:1[6-9]|20)\d\d)[a-z]?$/;
// A preprint is cited by the year in which it was printed, too.
const YEARS_TO_PRINT = 2;
// Within a rank, being a later author counts against a paper more than a year's difference does.
const DOUBT = { year: 1, laterAuthor: 3 };

/** The card's rank, with a `doubt` that orders those of one rank; nothing if the query does not name it. */
export function rankByCard(card, query) {
  const { ids, titleWords, nameWords } = card;
  if (query.identifier) return ids.some((id) => id.toLowerCase() === query.identifier) && { rank: RANK.exact };
  const words = ` ${query.words.join(" ")} `;
  if (titleWords === words) return { rank: RANK.exact };
  const isQuoted = query.parts.some((part) => part.quoted);
  const nearly = !isQuoted && asNearTitle(titleWords.trim().split(" "), query.words);
  if (nearly.rank === RANK.nearTitle) return nearly;
  if (titleWords.includes(words)) return { rank: RANK.title };
  const cited = !isQuoted && asCitation(card, query);
  if (cited || nearly) return cited || nearly;
  if (words.includes(titleWords) && titleWords.trim().split(" ").length >= DISTINCT_TITLE_WORDS)
    return { rank: RANK.named };
  const names = query.parts.filter((part) => !CITATION_WORDS.has(part.words[0]));
  const isNamed = (part) => part.close.some((form) => (titleWords + nameWords).includes(` ${form} `));
  return names.length > 0 && names.every(isNamed) && { rank: RANK.named };
}

/** A title that differs from the query in one word: by a few letters, or altogether. */
function asNearTitle(title, typed) {
  if (Math.abs(title.length - typed.length) > 1) return false;
  const shorter = Math.min(title.length, typed.length);
  let [before, after] = [0, 0];
  while (before < shorter && title[before] === typed[before]) before++;
  while (before + after < shorter && title.at(-1 - after) === typed.at(-1 - after)) after++;
  const [printed, asked] = [title, typed].map((words) => words.slice(before, words.length - after));
  if (printed.length + asked.length > 3 || !(before + after)) return false;
  const allowed = Math.min(MOST_SLIPS, Math.floor(NEAR_SHARE * typed.join(" ").length));
  const doubt = slips(asked.join(" "), printed.join(" "), allowed);
  if (doubt <= allowed && !/\d/.test(asked)) return { rank: RANK.nearTitle, doubt, isOneWordOff: true };
  const right = [...typed.slice(0, before), ...typed.slice(typed.length - after)].filter((word) => !isCommon(word));
  return right.length >= FEWEST_RIGHT_WORDS && { rank: RANK.named, doubt: -right.length, isOneWordOff: true };
}

/** "Vaswani et al. 2017", "Eli Rykoff": nothing but authors and perhaps a year. */
function asCitation(card, query) {
  const year = query.words.map((word) => word.match(YEAR)?.[1]).find(Boolean);
  const names = query.words.filter((word) => !YEAR.test(word) && !CITATION_WORDS.has(word) && word !== "and");
  if (!names.some((name) => card.nameWords.includes(` ${name} `))) return false;
  const people = card.authors.map((author) => wordsOf(author).filter((word) => word !== "jr"));
  const named = people.filter((person) => names.includes(person.at(-1)));
  if (!named.length || !names.every((name) => named.some((person) => isPartOf(person, name, names)))) return false;
  const place = named[0] === people[0] ? 0 : DOUBT.laterAuthor;
  if (!year) return names.length > 1 && { rank: RANK.named, doubt: place };
  const late = yearsOf(card)
    .map((own) => year - own)
    .filter((gap) => gap >= -1 && gap <= YEARS_TO_PRINT);
  return late.length > 0 && { rank: RANK.cited, doubt: place + DOUBT.year * Math.min(...late.map(Math.abs)) };
}

/** A given name may be an initial, on the card or in the query. */
function isPartOf(person, name, names) {
  const [given] = person;
  const isInitial = person.length > 1 && given[0] === name[0] && (given.length === 1 || name.length === 1);
  return person.includes(name) || (isInitial && names.length > 1);
}

function yearsOf({ year, ids }) {
  const posted = ids.map((id) => id.match(/^(\d\d)\d\d\.\d{4,5}$/)?.[1]).filter(Boolean);
  return [year, ...posted.map((digits) => +`20${digits}`)].filter(Boolean);
}

// Read the text of the hits that are shown.

import { loadSections } from "./library.js";
import { bestPlace, findMatches } from "./matching.js";
import { RANK } from "./naming.js";
import { MOST_TERMS, byRank } from "./ranking.js";

// Of text for one page of results: ten ordinary papers, or fewer long ones.
const PAGE_KILOBYTES = 250;
// What a first query may download besides the page and the engine, and what its parts of the index take of that.
const KILOBYTES = { query: 470, term: 42, vocabulary: 130 };
const FEWEST_READ = 3;
// Between sections that match equally well. Together these are worth less than one more part of the query.
const TIE_BREAK = { ownWords: 0.5, heading: 0.25, matches: 0.25 };

/** Reads the hits' texts a few at a time. The index knows neither common words nor punctuation, but the text does. */
export class Results {
  constructor({ typed, hits, isRespelt }, keeps = () => true) {
    const queries = new Set([typed, ...hits.map((hit) => hit.query)].filter(Boolean));
    const terms = new Set([...queries].flatMap((query) => query.terms.slice(0, MOST_TERMS)));
    const spent = terms.size * KILOBYTES.term + (isRespelt ? KILOBYTES.vocabulary : 0);
    this.kilobytes = Math.min(PAGE_KILOBYTES, KILOBYTES.query - spent);
    this.unread = hits.filter(keeps);
    this.shown = 0;
  }

  get count() {
    return this.shown + this.unread.length;
  }

  get isCountExact() {
    return this.unread.every((hit) => !unconfirmedParts(hit).length);
  }

  /** When none of one page's worth has the quoted phrase, a second is worth its download. */
  async next(wanted) {
    const results = await this.#readPage(wanted);
    return results.length ? results : this.#readPage(wanted);
  }

  async #readPage(wanted) {
    const affordable = this.#affordable();
    const results = [];
    let read = 0;
    while (results.length < wanted && read < affordable.length) {
      const batch = affordable.slice(read, read + wanted - results.length);
      results.push(...(await Promise.all(batch.map((hit) => this.#read(hit)))).filter(Boolean));
      read += batch.length;
    }
    this.unread.splice(0, read);
    this.shown += results.length;
    this.kilobytes = PAGE_KILOBYTES;
    return results.sort(byRank);
  }

  #affordable() {
    let kilobytes = 0;
    const fewest = !this.shown && this.unread[0]?.rank <= RANK.nearTitle ? 1 : FEWEST_READ;
    return this.unread.filter(({ card }, at) => (kilobytes += card.kilobytes) <= this.kilobytes || at < fewest);
  }

  async #read(hit) {
    const query = { ...hit.query, anyForm: hit.byText === RANK.forms };
    const sections = (await loadSections(hit.card)).map((section) => examined(section, query));
    const { title, authors, ids } = hit.card;
    const found = [
      ...findMatches(`${title} ${authors} ${ids}`, query),
      ...sections.flatMap((section) => section.found),
    ];
    const parts = new Set(found.map((match) => match.part));
    if (!unconfirmedParts(hit).every((part) => parts.has(part))) return undefined;
    const whole = query.parts.length === 1 ? query.parts[0] : query;
    const verbatim = sections.some(
      ({ cites, found }) => !cites && found.some((match) => match.part === whole && !query.anyForm),
    );
    const best = sections.filter((section) => section.found.length).sort((first, second) => second.score - first.score);
    const opening = sections.find((section) => section.heading && section.text) ?? sections[0];
    return { ...hit, query, rank: verbatim ? Math.min(hit.rank, RANK.verbatim) : hit.rank, sections: best, opening };
  }
}

/** A long query that starts word for word as a passage does is taken to be that passage, however it ends. */
function unconfirmedParts({ rank, query: { parts, terms } }) {
  return rank >= RANK.words && terms.length > MOST_TERMS ? parts : parts.filter((part) => part.quoted);
}

function examined(section, query) {
  const matches = findMatches(section.text, query);
  const inHeading = findMatches(section.heading, query);
  const place = bestPlace(matches, query);
  const tieBreak =
    (section.cites ? 0 : TIE_BREAK.ownWords) +
    (inHeading.length ? TIE_BREAK.heading : 0) +
    TIE_BREAK.matches * (1 - 1 / (1 + matches.length));
  const score = Math.max(place.score, bestPlace(inHeading, query).score) + tieBreak;
  return { ...section, matches, inHeading, found: [...inHeading, ...matches], score, start: place.match?.start ?? 0 };
}

// The game's words, each of which opens its meaning.
import { html } from "../libraries.js";
import { dialog, dialogCalled } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";

/** @import { GlossaryEntry } from "#schema" */
/** @import { TableSession } from "./table-session.js" */

/** @type {(session: TableSession, entry: GlossaryEntry) => void} */
export function define(session, entry) {
  session.defined = entry;
  redraw();
  queueMicrotask(() => dialogCalled("meaning").showModal());
}

/** @param {TableSession} session */
export const meaningDialog = ({ defined }) =>
  dialog("meaning", defined.term, html`<p>${defined.meaning}</p>`);

/**
 * A pattern for a term, singular or plural.
 * @param {GlossaryEntry} entry
 */
const forms = ({ term }) => `${term.replace(/(?<!s)s$/, "").replace(/[^\p{L}\d]/gu, ".")}(?:e?s|e?d)?`;

/** @type {WeakMap<object, { longestFirst: GlossaryEntry[], terms: RegExp }>} */
const finders = new WeakMap();

/**
 * One pattern for a whole glossary, with a group for each entry.
 * @param {readonly GlossaryEntry[]} glossary
 */
function finderOf(glossary) {
  let finder = finders.get(glossary);
  if (!finder) {
    const longestFirst = glossary.toSorted((a, b) => b.term.length - a.term.length);
    const groups = longestFirst.map((entry) => `(${forms(entry)})`).join("|");
    finder = { longestFirst, terms: new RegExp(`\\b(?:${groups})\\b`, "gi") };
    finders.set(glossary, finder);
  }
  return finder;
}

/**
 * A sentence of the server's, with the first use of each game word marked.
 * They are no tab stops, since there are many: by keyboard, the glossary is under Rules.
 * @type {(session: TableSession, text: string) => unknown}
 */
export function explained(session, text) {
  if (!session.guide?.glossary.length) return text;
  const { longestFirst, terms } = finderOf(session.guide.glossary);
  const [parts, marked] = [/** @type {unknown[]} */ ([]), new Set()];
  let end = 0;
  for (const match of text.matchAll(terms)) {
    const entry = longestFirst[match.slice(1).findIndex(Boolean)];
    if (marked.has(entry)) continue;
    marked.add(entry);
    const word = html`<button type="button" class="term" tabindex="-1" aria-haspopup="dialog" @click=${() => define(session, entry)}>${match[0]}</button>`;
    parts.push(text.slice(end, match.index), word);
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

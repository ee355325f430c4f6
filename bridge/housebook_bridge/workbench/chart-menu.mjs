/** What an action has to chart, and the box in which one more is found. */

import { label } from "/common/dom.mjs";
import { isMarked } from "/common/schema.mjs";
import { searchBox } from "/common/search-box.mjs";

/** @typedef {{path: string, title: string, about: string, isUsual: boolean}} Subject */

const DEEPEST_FIELD = 2;
const MOST_SUGGESTIONS = 8;

/**
 * @param {import("/common/schema.mjs").Schema} schema
 * @param {Protocol.Action | undefined} action
 * @param {string[]} remembered
 */
export function chartsFor(schema, action, remembered) {
  if (!action) return { results: [], added: [], others: [] };
  /** @type {(thing: Protocol.Named & {type: Protocol.Type}, path: string, depth: number) => Subject[]} */
  const subjectsIn = (thing, path, depth) => {
    const { type, description } = thing;
    if (type.kind === "text" || type.kind === "dice") return [];
    if (type.kind !== "record") return [{ path, title: label(path), about: description, isUsual: isMarked(thing, "usual") }];
    const fields = depth < DEEPEST_FIELD ? schema.fields(type.name) : [];
    return fields.flatMap((field) => subjectsIn(field, `${path}.${field.name}`, depth + 1));
  };
  const fields = action.inputs
    .filter(({ type }) => type.kind === "record")
    .toSorted((a, b) => +isMarked(b, "target") - +isMarked(a, "target"))
    .flatMap((input) => subjectsIn(input, input.name, 0))
    .map((subject) => ({ ...subject, title: `${subject.title} afterwards` }));
  const facts = action.facts.filter((fact) => !fact.private).flatMap((fact) => subjectsIn(fact, fact.name, 0));
  // A whole record makes no chart. Its fields are on offer instead.
  const results = action.results.filter((name) => action.facts.find((fact) => fact.name === name)?.type.kind !== "record");
  const subjects = [...fields, ...facts].filter(({ path }) => !results.includes(path));
  const added = remembered.filter((name) => subjects.some(({ path }) => path === name));
  const others = subjects.filter(({ path }) => !added.includes(path)).toSorted((a, b) => +b.isUsual - +a.isUsual);
  return { results, added, others };
}

/**
 * @param {() => Subject[]} subjects
 * @param {(path: string) => void} add
 */
export function chartMenu(subjects, add) {
  const suggest = async (/** @type {string} */ query) =>
    matching(subjects(), query).slice(0, MOST_SUGGESTIONS).map(({ title, about }) => ({ name: title, note: about }));
  const box = searchBox(suggest, (text) => {
    const chosen = subjects().find(({ title }) => title === text);
    box.show("");
    if (chosen) add(chosen.path);
  });
  box.input.placeholder = "Add a chart…";
  box.input.ariaLabel = "Add a chart";
  return box.element;
}

/**
 * Those whose name has a word that starts with each of these, then those with the rest in their description.
 * @param {Subject[]} subjects
 * @param {string} query
 */
function matching(subjects, query) {
  const words = query.toLowerCase().split(/[\s._]+/);
  const has = (/** @type {string} */ text) => words.every((word) => ` ${text}`.toLowerCase().includes(` ${word}`));
  const byName = subjects.filter(({ title }) => has(title));
  const nearest = query ? byName.toSorted((a, b) => +b.isUsual - +a.isUsual || a.path.length - b.path.length) : byName;
  return [...new Set([...nearest, ...subjects.filter(({ title, about }) => has(`${title} ${about}`))])];
}

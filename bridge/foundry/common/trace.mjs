import { spell } from "./dom.mjs";

/** @type {Record<string, string>} */
const SIGNS = { set: "=", add: "+", subtract: "−", multiply: "×", divide: "÷", at_least: "≥", at_most: "≤" };

/** @param {Protocol.Step} step */
export const effectOf = ({ effect, value }) => `${SIGNS[effect]} ${spell(value)}`;

/**
 * Each value that rules worked on: where it started, unless a rule set it outright, those rules, and its end.
 * @param {Protocol.Outcome} record
 * @param {Protocol.Action["facts"]} declared None if the rules have changed since, as would their formulas.
 */
export function workings({ trace, facts, changes }, declared) {
  const byName = Map.groupBy(
    trace.filter(({ fact }) => fact),
    ({ fact }) => fact ?? "",
  );
  return [...byName].map(([name, steps]) => {
    const change = changes.find(({ path }) => path === name);
    const formula = declared.find((fact) => fact.name === name.split("@")[0])?.formula;
    const start = change ? spell(change.before) : formula && withValues(formula, name, facts);
    const end = change ? spell(change.after) : name in facts ? spell(facts[name]) : "unchanged";
    return { name, start: !steps.some(({ effect }) => effect === "set") && start, steps, end };
  });
}

/**
 * `a - b` reads "a (5) - b (2)" where those are facts with numbers in the record.
 * @param {string} formula
 * @param {string} owner The fact whose formula it is, which says which target is meant.
 * @param {Protocol.Values} facts
 */
function withValues(formula, owner, facts) {
  const place = owner.split("@")[1];
  return formula.replace(/[\p{L}\p{N}_.]+\(?/gu, (word) => {
    const value = facts[`${word}@${place}`] ?? facts[word];
    return typeof value === "number" ? `${word} (${value})` : word;
  });
}

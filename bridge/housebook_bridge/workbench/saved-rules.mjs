/** Asking the saved rules what a draft is being asked, to show their answer behind it. */

import { el, spell } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { unplaced } from "/common/places.mjs";
import { chartsFor } from "./chart-menu.mjs";
import { isSame } from "./sheets.mjs";
import { named } from "./targets.mjs";

/** @typedef {import("./desk.mjs").Desk} Desk */

/**
 * The chances of each chart that the saved rules have too. None, if they cannot answer.
 * @param {Desk} desk
 * @param {Protocol.Request} request
 * @param {string[]} names
 * @returns {Promise<Record<string, unknown>>}
 */
export async function savedChances(desk, request, names) {
  const action = actionOf(desk, request);
  const { results, added } = chartsFor(desk.savedSchema, action, names);
  const of = names.filter((name) => results.includes(name) || added.includes(name));
  if (!action || !of.length) return {};
  /** @type {{charts: Record<string, Protocol.Chart>}} */
  const { charts } = await desk.askSaved("odds", { ...fitted(desk, action, request), of, charts: true }).catch(() => ({ charts: {} }));
  return Object.fromEntries(Object.entries(charts).map(([name, { chances }]) => [name, chances]));
}

/**
 * How a trial roll would have come out on the same dice.
 * @param {Desk} desk
 * @param {Protocol.Request} request
 * @param {Protocol.Outcome} record The draft's.
 */
export async function savedOutcome(desk, request, record) {
  const action = actionOf(desk, request);
  const said = !action
    ? "there is no such action."
    : await desk.askSaved("preview", { ...fitted(desk, action, request), seed: record.seed }).then((saved) => differences(action, saved, record), explain);
  return el("p", { class: "behind" }, el("b", {}, "Under the saved rules: "), said);
}

/** @type {(desk: Desk, request: Protocol.Request) => Protocol.Action | undefined} */
const actionOf = (desk, request) => desk.savedSchema.actions.find(({ name }) => name === request.action);

/** @type {(action: Protocol.Action, saved: Protocol.Outcome, drafted: Protocol.Outcome) => string} */
function differences(action, saved, drafted) {
  /** @type {(record: Protocol.Outcome, other: Protocol.Outcome) => Protocol.Values} */
  const figuresOf = (record, other) =>
    Object.fromEntries([
      ...Object.entries(record.facts).filter(([name]) => action.results.includes(unplaced(name))),
      ...other.changes.map(({ path, before }) => [path, before]),
      ...record.changes.map(({ path, after }) => [path, after]),
    ]);
  const [then, now] = [figuresOf(saved, drafted), figuresOf(drafted, saved)];
  const differing = Object.keys(then).filter((name) => !isSame(then[name], now[name]));
  if (differing.length) return `${differing.map((name) => `${named(name)} ${spell(then[name])}`).join(", ")}.`;
  const wordsOf = (/** @type {Protocol.Outcome} */ { messages, follow_ups }) => [messages.map(({ text }) => text), follow_ups.map(({ label }) => label)];
  return `the same results and changes${isSame(wordsOf(saved), wordsOf(drafted)) ? "" : ", with other messages or follow-ups"}.`;
}

/**
 * The request, less the inputs, fields, options and rolls that only the draft has.
 * @param {Desk} desk
 * @param {Protocol.Action} action
 * @param {Protocol.Request} request
 */
function fitted({ savedSchema }, action, { inputs, options = {}, dice = {} }) {
  return {
    action: action.name,
    inputs: onlyKnown(savedSchema, inputs, action.inputs),
    options: onlyKnown(savedSchema, options, savedSchema.description.options),
    dice: onlyKnown(savedSchema, dice, action.rolls),
  };
}

/**
 * The values that have a slot, and within each record only the fields that these rules have.
 * @param {import("/common/schema.mjs").Schema} schema
 * @param {Protocol.Values} values
 * @param {{name: string, type?: Protocol.Type}[]} slots
 * @returns {Protocol.Values}
 */
export function onlyKnown(schema, values, slots) {
  /** @type {(value: any, fields: Protocol.Slot[]) => any} */
  const known = (value, fields) => {
    if (!value || typeof value !== "object" || !fields.length) return value;
    if (Array.isArray(value)) return value.map((each) => known(each, fields));
    return onlyKnown(schema, value, [{ name: "from" }, ...fields]);
  };
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => {
      const slot = slots.find(({ name }) => name === unplaced(key));
      return slot ? [[key, known(value, schema.fields(slot.type?.name ?? null))]] : [];
    }),
  );
}

// Makers and converters: the pack's actions that fill in a stat or gear form.

import { withField } from "../actors/fields.mjs";
import { mapping, sheetValue } from "../actors/mapping.mjs";
import { ask } from "../link/relay.mjs";
import { notify, reporting } from "../notices.mjs";
import { button, el, label, spell } from "../shared/dom.mjs";
import { BridgeError } from "../shared/error.mjs";
import { isMarked } from "../shared/schema.mjs";
import { liveForm } from "./live-form.mjs";
import { prompt } from "./panel.mjs";

/** @typedef {import("../shared/schema.mjs").Schema} Schema */
/** @typedef {import("./record-form.mjs").RecordForm} RecordForm */

/**
 * @param {Schema} schema
 * @param {string} record
 */
function makersOf(schema, record) {
  const made = (/** @type {Protocol.Action} */ { facts, results }) =>
    facts.find(({ name }) => name === results[0]);
  return schema.actions.filter((action) => isMarked(action, "maker") && made(action)?.type.name === record);
}

/**
 * @param {Protocol.Action} action
 * @param {string} record
 */
const entryInput = (action, record) => action.inputs.find(({ type }) => type.name === record)?.name;

/**
 * Runs a catalogue entry through the pack's maker, if it has one, once for each token: each rolls its own dice.
 * @param {Schema} schema
 * @param {string} record
 * @param {Protocol.Values} entry
 * @param {number} count
 * @returns {Promise<Protocol.Values[] | null>} Null if the maker needed more, and its form was closed.
 */
export async function makeFromEntry(schema, record, entry, count) {
  const maker = makersOf(schema, record).find((action) => entryInput(action, record));
  if (!maker) return Array(count).fill(entry);
  const given = { [entryInput(maker, record) ?? ""]: entry };
  const makeAll = (/** @type {Protocol.Values} */ inputs) =>
    Promise.all(
      Array.from(
        { length: count },
        async (_, index) => (await make(maker, { ...inputs, ...given }, index > 0))[maker.results[0]],
      ),
    );
  return makeAll({}).catch((error) => {
    if (!(error instanceof BridgeError && error.reasons)) throw error;
    return openTool(schema, maker, {
      given,
      hint: error.reasons.map(({ text }) => text).join(" "),
      submit: makeAll,
    });
  });
}

/**
 * A button for each converter whose results this record can hold, and each maker that starts from figures.
 * @param {Schema} schema
 * @param {string} record
 * @param {RecordForm} form
 * @param {Actor} [actor] Whose sheet may hold the figure to convert.
 */
export function toolButtons(schema, record, form, actor) {
  const makers = makersOf(schema, record).filter((action) => !entryInput(action, record));
  const converters = schema.actions.filter(
    (action) => isMarked(action, "converter") && placesFor(schema, record, action).length,
  );
  const build = (/** @type {Protocol.Action} */ action) =>
    openTool(schema, action, {
      submit: async (inputs) => form.show((await make(action, inputs))[action.results[0]]),
    });
  return el(
    "div",
    { class: "hb-buttons hb-tools" },
    makers.map((action) =>
      button(
        `${label(action.name)}…`,
        reporting(() => build(action)),
        { title: action.description },
      ),
    ),
    converters.map((action) => {
      const values = actor ? figuresOn(actor, action) : {};
      const found = Object.keys(values).length > 0;
      const text = found ? `${label(action.name)} the sheet's ${spell(values)}…` : `${label(action.name)}…`;
      return button(
        text,
        reporting(() => convert(schema, record, action, form, values)),
        { title: action.description },
      );
    }),
  );
}

/**
 * @param {Actor} actor
 * @param {Protocol.Action} action
 */
function figuresOn(actor, action) {
  const taken = mapping().figures.filter(({ field }) => action.inputs.some(({ name }) => name === field));
  const pairs = taken.map(({ field, path }) => [field, sheetValue(actor, path)]);
  return Object.fromEntries(pairs.filter(([, value]) => value && value !== "0"));
}

/**
 * Where a converter's first result can go: the record itself (""), or a record inside it.
 * @param {Schema} schema
 * @param {string} record
 * @param {Protocol.Action} action
 */
function placesFor(schema, record, { results }) {
  const inner = schema.fields(record).filter(({ type }) => type.kind === "record");
  return ["", ...inner.map(({ name }) => `${name}.`)].filter((place) =>
    schema.field(record, place + results[0]),
  );
}

/**
 * @param {Schema} schema
 * @param {string} record
 * @param {Protocol.Action} action
 * @param {RecordForm} form
 * @param {Protocol.Values} values
 */
function convert(schema, record, action, form, values) {
  const places = placesFor(schema, record, action);
  const option = (/** @type {string} */ place) =>
    el("option", { value: place }, label(place || record).trim());
  const into = el("select", {}, places.map(option));
  const extra =
    places.length > 1 &&
    el("div", { class: "hb-form" }, el("label", { class: "hb-field" }, "Put into", into));
  const submit = async (/** @type {Protocol.Values} */ inputs) => {
    let filled = form.values;
    for (const [name, value] of Object.entries(await make(action, inputs))) {
      if (schema.field(record, into.value + name))
        filled = await withField(schema, record, filled, into.value + name, value);
    }
    await form.show(filled);
  };
  return openTool(schema, action, { values, extra, submit });
}

/**
 * @param {Protocol.Action} action
 * @param {Protocol.Values} inputs
 * @param {boolean} [quietly] Without the rules' messages.
 * @returns {Promise<Protocol.Values>}
 */
async function make(action, inputs, quietly = false) {
  const { results, messages } = await ask("make", { action: action.name, inputs });
  for (const text of quietly ? [] : messages) notify("info", text);
  return results;
}

/**
 * @template Result
 * @param {Schema} schema
 * @param {Protocol.Action} action
 * @param {{given?: Protocol.Values, values?: Protocol.Values, hint?: string, extra?: HTMLElement | false, submit: (inputs: Protocol.Values) => Promise<Result>}} how
 */
async function openTool(schema, action, { given = {}, values, hint = action.description, extra, submit }) {
  const slots = action.inputs.filter(({ name }) => name !== "name" && !(name in given));
  const hiddenFor = async (/** @type {Protocol.Values} */ entered) =>
    (await ask("form", { action: action.name, inputs: { ...entered, ...given } })).hidden;
  const { form, refresh } = liveForm({ schema, slots, values }, hiddenFor);
  await refresh();
  const content = [el("p", { class: "hb-hint" }, hint), form.element, extra];
  return prompt({
    title: label(action.name),
    content,
    verb: label(action.name),
    submit: () => submit(form.values),
  });
}

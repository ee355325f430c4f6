// The pack's actions that make a whole record.

import { BridgeError } from "../common/error.mjs";
import { isMarked } from "../common/schema.mjs";
import { VARIES, withoutVaried } from "../common/varied.mjs";
import { make, openTool, toolButton } from "./tools.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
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
 * The input that takes the kind of record that the action makes.
 * @param {Protocol.Action} action
 */
function entryInput({ inputs, facts, results }) {
  const record = facts.find(({ name }) => name === results[0])?.type.name;
  return inputs.find(({ type }) => type.name === record)?.name;
}

/**
 * @param {Schema} schema
 * @param {string} record
 */
export const entryMaker = (schema, record) => makersOf(schema, record).find(entryInput);

/**
 * Runs a catalogue entry through its maker once for each token: each rolls its own dice.
 * @param {Schema} schema
 * @param {Protocol.Action} maker
 * @param {Protocol.Values} entry
 * @param {number} count
 * @returns {Promise<Protocol.Values[] | null>} Null if the maker needed more, and its form was closed.
 */
export async function makeFromEntry(schema, maker, entry, count) {
  const given = { [entryInput(maker) ?? ""]: entry };
  const makeAll = (/** @type {Protocol.Values} */ inputs) =>
    Promise.all(
      Array.from(
        { length: count },
        async (_, index) => (await make(maker, { ...inputs, ...given }, index > 0))[maker.results[0]],
      ),
    );
  return makeAll({}).catch((error) => {
    if (!(error instanceof BridgeError && error.reasons)) throw error;
    return openTool(schema, maker, { given, refusal: error, submit: makeAll });
  });
}

/**
 * A button for each maker that starts from figures.
 * @param {Schema} schema
 * @param {string} record
 * @param {RecordForm} form
 */
export function makerButtons(schema, record, form) {
  const makers = makersOf(schema, record).filter((action) => !entryInput(action));
  return makers.map((action) => toolButton(action, () => build(schema, record, action, form)));
}

/**
 * An input that is named as a field starts from that field, or its default would replace what the record has.
 * @param {Schema} schema
 * @param {string} record
 * @param {Protocol.Action} action
 * @param {RecordForm} form
 */
async function build(schema, record, action, form) {
  const now = await schema.expand(record, form.values);
  const carried = action.inputs.filter(({ name, type }) => {
    const field = schema.field(record, name)?.type;
    return name !== "name" && now[name] != null && field?.kind === type.kind && field.name === type.name;
  });
  const submit = async (/** @type {Protocol.Values} */ inputs) => {
    const made = (await make(action, withoutVaried(inputs)))[action.results[0]];
    const fields = Object.entries(made).filter(([name]) => name !== "name" && inputs[name] !== VARIES);
    form.fill(Object.fromEntries(fields), true);
  };
  const values = Object.fromEntries(carried.map(({ name }) => [name, now[name]]));
  return openTool(schema, action, { values, submit });
}

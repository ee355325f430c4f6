// The pack's actions that make a whole record.

import { BridgeError, explain } from "../common/error.mjs";
import { isMarked } from "../common/schema.mjs";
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
    return openTool(schema, maker, { given, hint: explain(error), submit: makeAll });
  });
}

/**
 * A button for each maker that starts from figures.
 * @param {Schema} schema
 * @param {string} record
 * @param {RecordForm} form
 */
export function makerButtons(schema, record, form) {
  const build = (/** @type {Protocol.Action} */ action) =>
    openTool(schema, action, {
      submit: async (inputs) => form.show((await make(action, inputs))[action.results[0]]),
    });
  const makers = makersOf(schema, record).filter((action) => !entryInput(action, record));
  return makers.map((action) => toolButton(action, () => build(action)));
}

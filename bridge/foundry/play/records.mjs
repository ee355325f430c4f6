// The bridge judges a record only as part of an action, so any action that takes the record is asked.

import { knownFields } from "../actors/fields.mjs";
import { callBridge } from "../link/connection.mjs";
import { hostSchema } from "../link/rules.mjs";
import { BridgeError } from "../common/error.mjs";
import { isMarked } from "../common/schema.mjs";

/** @typedef {{record: string, values: Protocol.Values}} Draft */

/**
 * The fields that do not apply.
 * @param {Draft} draft
 */
export async function hiddenIn(draft) {
  const schema = await hostSchema();
  const { prefix, request } = requestWith(schema, draft);
  /** @type {{hidden: string[]}} */
  const { hidden } = await schema.recall("form", request);
  return hidden.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/**
 * What is wrong with a value that was given. One that is missing may never be needed.
 * @param {Draft} draft
 * @returns {Promise<Protocol.Problem | null>}
 */
export async function faultIn(draft) {
  const { prefix, request } = requestWith(await hostSchema(), draft);
  try {
    await callBridge("preview", request);
    return null;
  } catch (error) {
    const given = error instanceof BridgeError && error.code !== "missing-value";
    if (!given || !`${error.path}.`.startsWith(prefix)) return null;
    // The input's name means nothing in this form.
    const bare = (text = "") => text.replace(`${prefix.slice(0, -1)}: `, "").replaceAll(prefix, "");
    const { message, suggestion, path } = error.problem;
    return { code: "mistake", message: bare(message), suggestion: bare(suggestion), path: bare(path) };
  }
}

/**
 * What the pack's upkeep actions would change in a record. One that cannot read it changes nothing.
 * @param {Draft} draft
 * @returns {Promise<import("../actors/edits.mjs").Edit[]>}
 */
export async function upkeepOf({ record, values }) {
  const schema = await hostSchema();
  const edits = [];
  for (const action of schema.actions.filter((each) => isMarked(each, "upkeep"))) {
    const input = action.inputs.find(({ type }) => type.name === record);
    if (!input) continue;
    const inputs = { [input.name]: knownFields(schema, record, values) };
    /** @type {Pick<Protocol.Outcome, "changes">} */
    const { changes } = await schema.recall("preview", { action: action.name, inputs, seed: 0 }).catch(() => ({
      changes: [],
    }));
    edits.push(...changes.map(({ path, after }) => ({ path: path.split(".").slice(1), value: after })));
  }
  return edits;
}

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Draft} draft
 */
function requestWith(schema, { record, values }) {
  const inputs = schema.actions.flatMap((action) => action.inputs.map((slot) => ({ action: action.name, slot })));
  const places = [
    ...inputs.map(({ action, slot }) => ({ action, slot, path: [slot.name] })),
    // A record that is only ever worn is no action's input.
    ...inputs.flatMap(({ action, slot: outer }) =>
      schema.fields(outer.type.name).map((slot) => ({ action, slot, path: [outer.name, slot.name] })),
    ),
  ];
  const [{ action, path }] = places.filter(({ slot }) => slot.type.name === record);
  const given = path.reduceRight((inner, name) => ({ [name]: inner }), knownFields(schema, record, values));
  return { prefix: `${path.join(".")}.`, request: { action, inputs: given } };
}

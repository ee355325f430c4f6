// The bridge judges a record only as part of an action, so any action that takes the record is asked.

import { knownFields } from "../actors/fields.mjs";
import { callBridge } from "../link/connection.mjs";
import { hostSchema } from "../link/rules.mjs";
import { BridgeError, explain } from "../common/error.mjs";

/** @typedef {{record: string, values: Protocol.Values}} Draft */

/**
 * The fields that do not apply.
 * @param {Draft} draft
 */
export async function hiddenIn(draft) {
  const { prefix, request } = await requestWith(draft);
  /** @type {{hidden: string[]}} */
  const { hidden } = await callBridge("form", request);
  return hidden.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

/**
 * What is wrong with a value that was given. One that is missing may never be needed.
 * @param {Draft} draft
 * @returns {Promise<string | null>}
 */
export async function faultIn(draft) {
  const { prefix, request } = await requestWith(draft);
  try {
    await callBridge("preview", request);
    return null;
  } catch (error) {
    const given = error instanceof BridgeError && error.code !== "missing-value";
    if (!given || !`${error.path}.`.startsWith(prefix)) return null;
    return explain(error).replace(/^[^\s.:]+[.:]\s*/, ""); // The input's name means nothing in this form.
  }
}

/** @param {Draft} draft */
async function requestWith({ record, values }) {
  const schema = await hostSchema();
  const [{ action, input }] = schema.actions.flatMap(({ name, inputs }) =>
    inputs.filter(({ type }) => type.name === record).map((slot) => ({ action: name, input: slot.name })),
  );
  return { prefix: `${input}.`, request: { action, inputs: { [input]: knownFields(schema, record, values) } } };
}

import { loadPresets } from "../actors/presets.mjs";
import { registerStatuses } from "../actors/statuses.mjs";
import { Schema } from "../common/schema.mjs";
import { callBridge, connection } from "./connection.mjs";
import { ask } from "./relay.mjs";
import { status } from "./status.mjs";

/** The rules in play, for any client. */
export const loadSchema = schemaThrough(ask, () => status().digest);

/** The rules in play, for the host. */
export const hostSchema = schemaThrough(callBridge, () => connection()?.rules?.digest);

/**
 * Has every client take up the rules' statuses, whether or not its user ever acts.
 * @param {Table.Status} news
 */
export function followRules({ digest }) {
  // A failure needs no notice: the status changes again once the bridge is back.
  if (digest) loadSchema().then(registerStatuses, () => {});
}

/**
 * Every card in the chat asks at once as a page loads, so those who ask together share one answer.
 * @param {Protocol.Call} call
 * @param {() => string | null | undefined} digestInPlay
 * @returns {() => Promise<Schema>}
 */
function schemaThrough(call, digestInPlay) {
  /** @type {Schema | undefined} */
  let schema;
  /** @type {Map<unknown, Promise<Schema>>} By the digest that was in play. */
  const loading = new Map();
  const load = async () => (schema = new Schema(await call("describe", {}), call));
  return async () => {
    await loadPresets();
    const digest = digestInPlay();
    if (schema && schema.description.digest === digest) return schema;
    const answer = loading.get(digest) ?? load().finally(() => loading.delete(digest));
    loading.set(digest, answer);
    return answer;
  };
}

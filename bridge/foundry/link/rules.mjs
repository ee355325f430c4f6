import { loadPresets } from "../actors/presets.mjs";
import { registerStatuses } from "../actors/statuses.mjs";
import { Schema } from "../common/schema.mjs";
import { callBridge, connection } from "./connection.mjs";
import { ask } from "./relay.mjs";
import { status } from "./status.mjs";

/** @type {Schema | null} */
let relayed = null;
/** @type {Schema | null} */
let direct = null;

/** The rules in play, for any client. */
export async function loadSchema() {
  await loadPresets();
  if (relayed?.description.digest !== status().digest) relayed = new Schema(await ask("describe"), ask);
  return relayed;
}

/**
 * Has every client take up the rules' statuses, whether or not its user ever acts.
 * @param {Table.Status} news
 */
export function followRules({ digest }) {
  // A failure needs no notice: the status changes again once the bridge is back.
  if (digest) loadSchema().then(registerStatuses, () => {});
}

/** The rules in play, for the host. */
export async function hostSchema() {
  await loadPresets();
  if (!direct || direct.description.digest !== connection()?.rules?.digest) {
    direct = new Schema(await callBridge("describe"), callBridge);
  }
  return direct;
}

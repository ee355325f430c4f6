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
  if (relayed?.description.digest !== status().digest) relayed = new Schema(await ask("describe"), ask);
  return relayed;
}

/** The rules in play, for the host. */
export async function hostSchema() {
  if (!direct || direct.description.digest !== connection()?.rules?.digest) {
    direct = new Schema(await callBridge("describe"), callBridge);
  }
  return direct;
}

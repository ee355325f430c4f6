/** What every part of the page works from: the rules on trial, their memory, and the way to the bridge. */

import { Schema } from "/common/schema.mjs";
import { Memory } from "./memory.mjs";

/** Milliseconds to wait for the methods that may think for long. */
const PATIENCE = new Map([["odds", 120_000]]);

/** Fires `rules` when `schema` is new, and `online` when the bridge has gone or come back. */
export class Desk extends EventTarget {
  // Both are set before the first `rules`.
  schema = /** @type {Schema} */ (/** @type {unknown} */ (null));
  memory = /** @type {Memory} */ (/** @type {unknown} */ (null));
  isOnline = false;
  /** @type {import("/common/client.mjs").BridgeClient | null} */
  client = null;

  /** @type {Protocol.Call} Every question goes this way, so that all are about the same rules. */
  ask = async (method, params) => this.client?.call(method, params, PATIENCE.get(method));

  /** @param {boolean} isOnline */
  setOnline(isOnline) {
    if (isOnline === this.isOnline) return;
    this.isOnline = isOnline;
    this.dispatchEvent(new Event("online"));
  }

  /** Catches up with the rules that the bridge has now. */
  async readRules() {
    /** @type {Protocol.Description} */
    const description = await this.ask("describe");
    const known = this.schema?.description;
    if (description.pack_id !== known?.pack_id) this.memory = new Memory(description.pack_id);
    else if (description.digest === known.digest) return;
    this.schema = new Schema(description, this.ask);
    this.dispatchEvent(new Event("rules"));
  }
}

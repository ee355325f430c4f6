/** What every part of the page works from: the rules on trial, their memory, and the way to the bridge. */

import { BridgeError } from "/common/error.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { Schema } from "/common/schema.mjs";
import { Draft } from "./draft.mjs";
import { Memory } from "./memory.mjs";

/** Milliseconds to wait for the methods that may think for long. */
const PATIENCE = new Map([["odds", 120_000], ["import", 120_000], ["new_pack", 120_000], ["open_pack", 120_000], ["impact", 600_000], ["fight", 86_400_000]]);
const FOLLOW_A_DRAFT = new Set(["describe", "form", "questions", "preview", "odds", "catalog", "options", "impact", "fight"]);
/** The bridge hangs up on a message much larger than this. */
const MOST_BYTES = 260_000;

/**
 * @typedef {{signal?: AbortSignal, onProgress?: (report: any) => void}} Long For work that can be cancelled.
 * @typedef {(method: string, params?: Protocol.Values, long?: Long) => Promise<any>} Ask
 */

/** Fires `rules` when `schema` is new, `online` when the bridge has gone or come back, and `view` for another view. */
export class Desk extends EventTarget {
  // These three are set before the first `rules`.
  schema = /** @type {Schema} */ (/** @type {unknown} */ (null));
  /** Of the rules that the table plays by. */
  savedSchema = this.schema;
  memory = /** @type {Memory} */ (/** @type {unknown} */ (null));
  isOnline = false;
  /** @type {import("/common/client.mjs").BridgeClient | null} */
  client = null;
  /** @type {Protocol.Texts | null} The draft as it last loaded. Null while the saved rules are on trial. */
  onTrial = null;

  /** @type {Ask} Every question goes this way, so that all are about the same rules. */
  ask = (method, params, long) =>
    this.askSaved(method, this.onTrial && FOLLOW_A_DRAFT.has(method) ? { ...params, draft: this.onTrial } : params, long);

  /** @type {Ask} About the rules that the table plays by. */
  askSaved = async (method, params, long) => {
    try {
      return await this.#call(method, params, long);
    } finally {
      // An answer that follows a save is about the new rules, so nobody gets it before they have heard of those.
      await this.#catchingUp;
    }
  };

  /** @type {Ask} */
  #call = async (method, params, long) => {
    if (new Blob([JSON.stringify(params ?? {})]).size > MOST_BYTES) {
      const suggestion = "Put fewer files in play at a time, or use another editor for a file this large.";
      throw new BridgeError({ code: "too-large", message: "That is more than the workbench can send.", suggestion });
    }
    return this.client?.call(method, params, PATIENCE.get(method), long);
  };

  draft = new Draft(this.#call);

  /** @param {boolean} isOnline */
  setOnline(isOnline) {
    if (isOnline === this.isOnline) return;
    this.isOnline = isOnline;
    this.dispatchEvent(new Event("online"));
  }

  /** Catches up with the rules and the files that the bridge has now. */
  readRules() {
    this.#isBehind = true;
    const following = this.followDraft();
    this.#catchingUp = following.catch(() => {});
    return following;
  }

  #isBehind = false;
  /** @type {Promise<unknown>} */
  #catchingUp = Promise.resolve();

  /** Puts the draft on trial. One that does not load leaves its last good text there. */
  followDraft = latestOnly(async () => {
    const before = this.#subject;
    const saved = this.#isBehind ? await this.#readSaved() : this.savedSchema;
    let [schema, onTrial] = [saved, /** @type {Protocol.Texts | null} */ (null)];
    for (const draft of [this.draft.texts, this.onTrial ?? {}]) {
      if (!Object.keys(draft).length) break;
      const description = await this.#call("describe", { draft }).catch(() => null);
      if (!description) continue;
      [schema, onTrial] = [new Schema(description, this.ask), draft];
      break;
    }
    [this.schema, this.savedSchema, this.onTrial] = [schema, saved, onTrial];
    if (this.#subject !== before) this.dispatchEvent(new Event("rules"));
  });

  async #readSaved() {
    this.#isBehind = false;
    try {
      /** @type {Protocol.Description} */
      const description = await this.#call("describe");
      // A page is about one pack, so that nothing typed or asked for it can reach another.
      if (this.schema && description.pack_id !== this.schema.description.pack_id) await new Promise(() => location.reload());
      this.memory ??= new Memory(description.pack_id);
      await this.draft.open(description.pack_id);
      return new Schema(description, this.askSaved);
    } catch (error) {
      this.#isBehind = true;
      throw error;
    }
  }

  get #subject() {
    return JSON.stringify([this.schema?.description.digest, this.savedSchema?.description.digest, this.onTrial]);
  }
}

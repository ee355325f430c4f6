import { Draft } from "../actors/draft.mjs";
import { alike, editsBetween, withEdits } from "../actors/edits.mjs";
import { requireHolder } from "../actors/holders.mjs";
import { ask } from "../link/relay.mjs";
import { mistake } from "../notices.mjs";
import { mayBrowse } from "../play/permissions.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { BridgeError } from "../common/error.mjs";
import { fieldRow } from "../common/form.mjs";
import { RecordControl } from "../common/record-control.mjs";
import { laidOver } from "../common/schema.mjs";
import { withoutVaried } from "../common/varied.mjs";
import { latestOnly } from "../common/latest-only.mjs";
import { converterButtons } from "./converters.mjs";
import { entryMaker, makeFromEntry, makerButtons } from "./makers.mjs";

/** @typedef {import("../actors/edits.mjs").Edit} Edit */

/** One record of some tokens: what they hold now, with the user's edits and what the rules say follows from those. */
export class RecordForm {
  /** @type {Edit[]} */
  #following = [];
  /** @type {Set<string>} */
  #typed = new Set();
  #refresh = latestOnly(() => this.#askTheRules());
  #note = el("p", { class: "hb-hint", role: "status" });
  #control;
  #draft;
  #record;
  #schema;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {string[]} holders
   * @param {import("../actors/state.mjs").Part} part
   * @param {() => void} [onChange]
   */
  constructor(schema, holders, part, onChange) {
    this.#schema = schema;
    this.#record = part.record;
    this.#draft = new Draft(schema, holders, part);
    const set = (/** @type {any} */ values, /** @type {Set<string>} */ typed) => {
      this.#typed = typed;
      const isUsers = (/** @type {Edit} */ edit) => typed.has(edit.path[0]) || !isAmong(this.#following, edit);
      this.#draft.edit(editsBetween(schema, part.record, this.#draft.shared, values).filter(isUsers));
      this.#refresh();
      onChange?.();
    };
    const slot = { type: { name: part.record, optional: false } };
    this.#control = new RecordControl({ schema, slot, prefix: "", folded: true, whole: true, set });
    const entry =
      mayBrowse(game.user, schema, part.record) && fieldRow("from", { title: "From the catalogue" }, this.#control);
    this.element = el("div", { class: "hb-form" }, entry, this.#control.reveal(), this.#note);
  }

  /** As the form shows them. */
  get values() {
    const following = this.#following.filter(({ path }) => !this.#typed.has(path[0]));
    return withEdits(this.#draft.values, following);
  }

  /** Catches up with the tokens. The user's edits stay. */
  async read() {
    await this.#draft.read();
    this.#draw();
    this.#refresh();
  }

  /**
   * @param {Protocol.Values} fields
   * @param {boolean} [anew] They describe the whole thing.
   */
  fill(fields, anew) {
    if (!this.element.isConnected) throw mistake("The window that this was to fill in has been closed.");
    this.#control.fill(fields, anew);
  }

  toolButtons() {
    const { holders, part } = this.#draft;
    const sheet = holders.length === 1 && part.gear === undefined ? requireHolder(holders[0]).actor : undefined;
    return el(
      "div",
      { class: "hb-buttons hb-tools" },
      makerButtons(this.#schema, this.#record, this),
      converterButtons(this.#schema, this.#record, this, sheet),
    );
  }

  /** What saving is to change on each token. It throws if the rules cannot read the result. */
  async changes() {
    const { stored, edits } = this.#draft;
    const edited = stored.map((values) => withEdits(values, edits));
    for (const values of edited) await requireReadable(this.#record, values);
    const made = await this.#made();
    const results = edited.map(async (values, index) => {
      // A new name for an entry that has gone is the same creature, so nothing is rolled for it.
      const { from } = stored[index];
      const isRenamed = from && !(await this.#schema.entry(this.#record, from));
      // What the entry wears says nothing of an item that the token wears in its place.
      const fresh = made && withEdits(made[index], this.#draft.wornBy(index).map((slot) => ({ path: [slot] })));
      const result = fresh && !isRenamed ? laidOver(fresh, withEdits(values, [{ path: ["from"] }])) : values;
      return withEdits(result, await this.#follows(stored[index], result));
    });
    return this.#draft.changesTo(await Promise.all(results), stored);
  }

  insist() {
    return this.#draft.insist();
  }

  /** The pack's maker, if an entry was chosen here that it should be run on. */
  get #maker() {
    const isChosen = this.#draft.edits.some(({ path, value }) => path[0] === "from" && value);
    return isChosen ? entryMaker(this.#schema, this.#record) : undefined;
  }

  async #made() {
    if (!this.#maker) return null;
    const { edits, holders } = this.#draft;
    const made = await makeFromEntry(this.#schema, this.#maker, withEdits({}, edits), holders.length);
    if (!made) throw mistake("Nothing was saved.");
    return made;
  }

  /**
   * What the pack's upkeep changes because of the edits, in fields that the user has left alone.
   * @param {Protocol.Values} before
   * @param {Protocol.Values} after
   * @returns {Promise<Edit[]>}
   */
  async #follows(before, after) {
    if (alike(before, after)) return [];
    const [anyway, now] = await Promise.all([before, after].map((values) => this.#ask("upkeepOf", values)));
    return now.filter((/** @type {Edit} */ edit) => !isAmong(anyway, edit) && !this.#typed.has(edit.path[0]));
  }

  async #askTheRules() {
    const { shared, values } = this.#draft;
    // Whatever fails here is reported when the form is sent.
    const answers = await Promise.all([this.#ask("hiddenIn", values), this.#follows(shared, values)]).catch(
      () => null,
    );
    if (!answers || !alike([shared, values], [this.#draft.shared, this.#draft.values])) return;
    this.#following = answers[1];
    this.#draw();
    this.#control.hide(answers[0]);
  }

  #draw() {
    const { onSheet } = this.#draft;
    this.#control.show(this.values, onSheet);
    const mapped = Object.keys(onSheet).map(label);
    this.#note.textContent = [
      ...this.#following.map(({ path, value }) => `By the rules, ${label(path.join("."))} becomes ${spell(value)}.`),
      this.#maker && `When you save, ${label(this.#maker.name)} fills in what you leave empty, for each token.`,
      mapped.length > 0 && `On the character sheet: ${mapped.join(", ")}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  /**
   * @param {"hiddenIn" | "upkeepOf"} service
   * @param {Protocol.Values} values
   */
  #ask(service, values) {
    return ask(service, { record: this.#record, values: withoutVaried(values) });
  }
}

/**
 * @param {Edit[]} edits
 * @param {Edit} edit
 */
const isAmong = (edits, { path, value }) => edits.some((each) => alike([each.path, each.value], [path, value]));

/**
 * Refuses what the rules cannot read now, not in the middle of a fight. Without a bridge it lets it pass.
 * @param {string} record
 * @param {Protocol.Values} values
 */
export async function requireReadable(record, values) {
  const fault = await ask("faultIn", { record, values }).catch(() => null);
  if (fault) throw new BridgeError(fault);
}

/**
 * @param {import("../play/stat-changes.mjs").StatChange[]} changes
 * @param {RecordForm[]} forms Those that the changes came from.
 */
export async function saveChanges(changes, forms) {
  const real = changes.filter(({ edits, remove, about, gear, name = gear }) => edits.length || remove || about || name !== gear);
  try {
    if (real.length) await ask("changeStats", { changes: real });
  } catch (error) {
    if (error instanceof BridgeError && error.code === "moved") for (const form of forms) await form.insist();
    throw error;
  }
}

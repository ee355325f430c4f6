/** The latest records in the journal. */

import { el, label, spell } from "/common/dom.mjs";
import { named } from "./outcome.mjs";
import { part } from "./page.mjs";

const HOW_MANY = 8;
const LOOK_EVERY = 2_000;

export class RecentList {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  /** @type {string | null} What is drawn, so that redrawing does not take the keyboard's focus for nothing. */
  #drawn = null;
  #call;
  #onPick;

  /**
   * @param {Protocol.Call} call
   * @param {(entry: Protocol.JournalEntry) => void} onPick
   */
  constructor(call, onPick) {
    this.#call = call;
    this.#onPick = onPick;
  }

  watch() {
    this.#timer ??= setInterval(() => document.hidden || this.#look(), LOOK_EVERY);
    this.#look();
  }

  async #look() {
    /** @type {{entries: Protocol.JournalEntry[]} | null} */
    const found = await this.#call("history", { limit: HOW_MANY }).catch(() => null); // The header says why.
    const ids = found?.entries.map(({ id, time }) => id + time).join();
    if (!found || ids === this.#drawn) return;
    this.#drawn = ids ?? null;
    const items = found.entries.map((entry) => el("li", {}, this.#button(entry)));
    const empty = el("p", { class: "hint" }, "Actions resolved from Foundry appear here.");
    part("#recent").replaceChildren(items.length ? el("ol", {}, items) : empty);
  }

  /** @param {Protocol.JournalEntry} entry */
  #button(entry) {
    const { action, inputs, changes } = entry.record;
    const names = Object.values(inputs).flat().map((value) => value?.name).filter(Boolean);
    const time = new Date(entry.time);
    const isToday = time.toDateString() === new Date().toDateString();
    const when = time.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
    const changed = changes.map(({ path, before, after }) => `${named(path)} ${spell(before)} → ${spell(after)}`);
    return el(
      "button",
      { type: "button", onclick: () => this.#onPick(entry) },
      el("span", {}, el("b", {}, label(action)), " ", names.join(", ")),
      el("time", { datetime: entry.time }, when),
      el("small", {}, changed.join(", ") || "No changes"),
    );
  }
}

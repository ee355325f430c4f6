/** The latest records in the journal. */

import { el, label, spell } from "/common/dom.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { part } from "./page.mjs";
import { redraw } from "./steady.mjs";
import { named } from "./targets.mjs";

const HOW_MANY = 8;
const LOOK_EVERY = 2_000;

/** @typedef {{entries: Protocol.JournalEntry[], problem?: Protocol.Problem}} History */

/** @param {History} history */
const markOf = ({ entries: [newest], problem }) => [problem?.message, newest?.id, newest?.time].join();

export class RecentList {
  /** @type {string | null} */
  #drawn = null;
  #desk;
  #onPick;

  /**
   * @param {import("./desk.mjs").Desk} desk
   * @param {(entry: Protocol.JournalEntry) => void} onPick
   */
  constructor(desk, onPick) {
    this.#desk = desk;
    this.#onPick = onPick;
    desk.addEventListener("online", () => this.#look());
    setInterval(() => document.hidden || this.#look(), LOOK_EVERY);
  }

  #look = latestOnly(async () => {
    if (!this.#desk.isOnline) return;
    // Reading them all takes the bridge's time from the table, so the newest tells whether there is a need.
    const found = this.#isNew(await this.#latest({ limit: 1 })) && (await this.#latest({ limit: HOW_MANY, account: true }));
    if (!found || !this.#isNew(found)) return;
    this.#drawn = markOf(found);
    const { entries, problem } = found;
    const trouble = problem ? [el("p", { role: "alert", class: "trouble" }, problem.message)] : [];
    const items = entries.map((entry) => el("li", { "data-key": entry.id }, this.#button(entry)));
    const empty = el("p", { class: "hint" }, "Actions resolved from Foundry appear here.");
    redraw(part("#recent"), el("div", {}, trouble, items.length || problem ? el("ol", {}, items) : empty));
  });

  /** @param {History | null} history */
  #isNew(history) {
    return history !== null && markOf(history) !== this.#drawn;
  }

  /**
   * @param {Protocol.Values} params
   * @returns {Promise<History | null>} Null if the bridge is away: the header says so.
   */
  async #latest(params) {
    return this.#desk.ask("history", params).catch((problem) => (problem.code === "journal" ? { entries: [], problem } : null));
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

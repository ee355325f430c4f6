import { requireHolder } from "../actors/holders.mjs";
import { itemsOf } from "../actors/items.mjs";
import { el } from "../common/dom.mjs";
import { latestOnly } from "../common/latest-only.mjs";
import { doubtsAbout, itemAt, openItem } from "./item.mjs";
import { pressable } from "./panel.mjs";

/** The items of one token's sheet, in its stat window, each with what is left to settle. */
export class ItemList {
  element = el("div", { class: "hb-gear hb-items" });
  draw = latestOnly(() => this.#draw());
  #drawn = "[]";
  #holder;
  #schema;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {string} holder
   */
  constructor(schema, holder) {
    this.#schema = schema;
    this.#holder = holder;
  }

  async #draw() {
    const items = itemsOf(requireHolder(this.#holder).actor)
      .filter(({ kind }) => this.#schema.fields(kind.record).length)
      .map(({ part }) => itemAt(this.#schema, this.#holder, part));
    const lines = await Promise.all(items.map(async (item) => ({ part: item.part, note: await this.#note(item, items) })));
    // Any actor's update comes here, and must not take a button from under the pointer.
    if (this.#drawn === JSON.stringify(lines)) return;
    this.#drawn = JSON.stringify(lines);
    const rows = lines.map(({ part, note }) => {
      const edit = pressable("Edit", () => openItem(this.#schema, this.#holder, part));
      return el("li", { class: "hb-buttons" }, el("span", {}, part.gear, " ", el("small", {}, note)), edit);
    });
    this.element.replaceChildren(el("div", { class: "hb-caption" }, "On the sheet"), el("ul", {}, rows));
  }

  /**
   * @param {import("../actors/item-state.mjs").ItemState} item
   * @param {import("../actors/item-state.mjs").ItemState[]} all
   */
  async #note(item, all) {
    if (item.kind.slot && !item.isWorn) return "Not worn.";
    const rival = item.isWorn && all.find((each) => each !== item && each.isWorn && each.kind.slot === item.kind.slot);
    if (rival) return `Worn with ${rival.part.gear}. Take one off.`;
    const doubts = await doubtsAbout(this.#schema, item);
    return [item.isWorn && !item.mayNotBeWorn ? "Worn." : "", ...doubts.map(({ text }) => text)].join(" ").trim();
  }
}

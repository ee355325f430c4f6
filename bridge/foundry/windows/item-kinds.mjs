// The part of the mapping window that ties a game system's items to the rules' records.

import { alike } from "../actors/edits.mjs";
import { isOfKind, onItem } from "../actors/items.mjs";
import { mistake } from "../notices.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { PathList } from "./path-list.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

const HINT = "Paths are those of the item. What has none is asked once, and kept with the item.";

/**
 * What an item can be: gear, or an inner record of a token's stats.
 * @param {Schema} schema
 * @returns {Sheets.ItemKind[]}
 */
function blankKinds(schema) {
  const worn = schema
    .recordsMarked("actor", "target")
    .flatMap((record) => schema.fields(record))
    .filter(({ type }) => type.kind === "record" && !schema.isEach(type.name))
    .map(({ name, type }) => ({ record: type.name ?? "", slot: name }));
  const gear = schema.recordsMarked("gear").filter((record) => !worn.some((each) => each.record === record));
  return [...gear.map((record) => ({ record })), ...worn].map((place) => ({ ...place, type: "", cells: [] }));
}

/**
 * @param {Sheets.ItemKind} a
 * @param {Sheets.ItemKind} b
 */
const samePlace = (a, b) => a.record === b.record && a.slot === b.slot;

export class ItemKinds {
  element = el("div", { class: "hb-item-kinds" });
  /** @type {KindForm[]} */
  #forms = [];
  /** @type {Sheets.ItemKind[]} The last preset's, which another may replace. */
  #suggested = [];
  #sample;
  #schema;

  /**
   * @param {Schema} schema
   * @param {Sheets.ItemKind[]} saved
   * @param {Actor | undefined} sample
   */
  constructor(schema, saved, sample) {
    this.#schema = schema;
    this.#sample = sample;
    this.#draw(saved);
  }

  kinds() {
    return this.#forms.map((form) => form.kind()).filter(({ cells }) => cells.length);
  }

  /**
   * @param {Sheets.ItemKind[]} kinds
   * @returns {string[]} The records for which the user has paths of their own, which stay.
   */
  suggest(kinds) {
    const known = [...this.#suggested, ...kinds];
    const own = this.kinds().filter((kind) => !known.some((each) => alike(each, kind)));
    const usable = kinds.filter((kind) => blankKinds(this.#schema).some((blank) => samePlace(blank, kind)));
    const isOwn = (/** @type {Sheets.ItemKind} */ kind) => own.some((each) => samePlace(each, kind));
    this.#suggested = kinds;
    this.#draw([...this.kinds().filter(isOwn), ...usable.filter((kind) => !isOwn(kind))]);
    return [...new Set(usable.filter(isOwn).map(({ record }) => record))];
  }

  /** @param {Sheets.ItemKind[]} kinds */
  #draw(kinds) {
    const blanks = blankKinds(this.#schema).filter((blank) => !kinds.some((kind) => samePlace(kind, blank)));
    this.#forms = [...kinds, ...blanks].map((kind) => new KindForm(this.#schema, kind, this.#sample));
    this.element.hidden = !this.#forms.length;
    this.element.replaceChildren(el("div", { class: "hb-caption" }, "Items"), ...this.#forms.map(({ element }) => element));
  }
}

class KindForm {
  element = el("details", { class: "hb-more" });
  /** @type {(() => Sheets.ItemKind) | undefined} */
  #typed;
  #start;

  /**
   * @param {Schema} schema
   * @param {Sheets.ItemKind} start
   * @param {Actor | undefined} sample
   */
  constructor(schema, start, sample) {
    this.#start = start;
    const found = sample?.items.filter((item) => isOfKind(item, start)).map(({ name }) => name) ?? [];
    const what = start.cells.length ? found.join(", ") || "mapped" : "not mapped";
    const scale = start.cells.find(({ field }) => field === "unit")?.text;
    this.element.append(el("summary", {}, `${label(start.slot ?? start.record)}${scale ? ` in ${scale}` : ""}: ${what}`));
    this.element.addEventListener("toggle", () => (this.#typed ??= this.#draw(schema, sample)));
  }

  kind() {
    return this.#typed?.() ?? this.#start;
  }

  /**
   * @param {Schema} schema
   * @param {Actor | undefined} sample
   */
  #draw(schema, sample) {
    const start = this.#start;
    const box = (/** @type {string | undefined} */ value, placeholder = "") =>
      el("input", { type: "text", autocomplete: "off", value, placeholder });
    const unit = start.cells.find(({ field }) => field === "unit");
    const types = [...new Set(sample?.items.contents.map((item) => item.type))].join(", ");
    const [type, scale] = [box(start.type, types), box(unit?.path ?? unit?.text, "A path, or a unit")];
    const worn = box(start.worn, "A path, or empty to be asked");
    const onSample = (/** @type {string} */ path) =>
      sample?.items
        .filter((item) => [item.type, ""].includes(type.value.trim()))
        .map((item) => onItem(item, path))
        .find((value) => value !== undefined);
    const fields = schema.fields(start.record).filter(({ name, type }) => name !== "name" && type.kind !== "record");
    const saved = start.cells.flatMap(({ field, path }) => (field !== "unit" && path ? { field, path } : []));
    const paths = new PathList(fields.map(({ name }) => name), saved, onSample);
    const row = (/** @type {string} */ caption, /** @type {HTMLElement} */ input) =>
      el("label", { class: "hb-field" }, caption, input);
    const rows = [row("Item type", type), row("Scale", scale), start.slot && row("Worn if", worn)];
    this.element.append(el("p", { class: "hb-hint" }, HINT), el("div", { class: "hb-form" }, rows), paths.element);
    return () => {
      const [text, wornAt] = [scale.value.trim(), worn.value.trim()];
      if (wornAt && !isPath(wornAt)) throw mistake(`The path that says whether ${spell(start.record)} is worn should start with "system.".`);
      /** @type {Sheets.Cell[]} */
      const typed = [...(text ? [{ field: "unit", ...(isPath(text) ? { path: text } : { text }) }] : []), ...paths.paths()];
      // What a preset knows of a path, such as the words that mean nothing, holds while the path stays.
      const isSame = (/** @type {Sheets.Cell} */ a, /** @type {Sheets.Cell} */ b) =>
        a.field === b.field && a.path === b.path && a.text === b.text;
      const kept = start.cells.filter((cell) => typed.some((each) => isSame(each, cell)));
      const cells = [...kept, ...typed.filter((cell) => !kept.some((each) => isSame(each, cell)))];
      return { ...start, type: type.value.trim(), worn: wornAt || undefined, cells };
    };
  }
}

/** @param {string} text */
const isPath = (text) => /^(system|flags)\.\S+$/.test(text);

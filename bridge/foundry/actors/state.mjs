import { mistake, notify } from "../notices.mjs";
import { spell } from "../common/dom.mjs";
import { withEdits } from "./edits.mjs";
import { fieldValue, statedValue, withField } from "./fields.mjs";
import { findGear, flagsUpdate, readFlags } from "./flags.mjs";
import { ItemState } from "./item-state.mjs";
import { findItem, itemsOf, saveItems } from "./items.mjs";
import { mappedFields } from "./mapping.mjs";
import { sameValue } from "./same-value.mjs";
import { sheetValue, writeSheet } from "./sheets.mjs";
import { statusValues, showStatuses } from "./statuses.mjs";
import { replaceWorn, theOne, wornValues } from "./worn.mjs";

/** @typedef {Pick<Table.Party, "record" | "gear" | "item">} Part An actor's stats, or a piece of its gear. */

/** @param {{gear?: string}} part */
const noLongerCarried = ({ gear }) => mistake(`"${gear}" is no longer carried.`);

/** An actor's stats and gear, wherever each field lives. Changes are gathered, and saved together. */
export class ActorState {
  /** @type {Map<string, any>} What is to be written to the sheet, by path. */
  #sheet = new Map();
  /** @type {ItemState[] | undefined} */
  #items;
  #schema;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {Actor} actor
   */
  constructor(schema, actor) {
    this.#schema = schema;
    this.actor = actor;
    this.flags = readFlags(actor);
  }

  /** @param {Part} part */
  async values(part) {
    const item = this.item(part);
    if (item) return item.values();
    let { values } = this.#holder(part);
    for (const [slot, items] of this.worn(part)) values = { ...values, [slot]: await wornValues(this.#schema, items) };
    for (const { field, path } of await this.#onSheet(part)) {
      const value = this.#sheet.has(path) ? this.#sheet.get(path) : sheetValue(this.actor, path);
      values = await withField(this.#schema, part.record, values, field, value);
    }
    return values;
  }

  /**
   * The sheet's item, if the part is one.
   * @param {Part} part
   */
  item(part) {
    if (!part.item && (part.gear === undefined || findGear(this.flags, part.record, part.gear))) return undefined;
    const item = findItem(this.#allItems(), part);
    if (!item) throw noLongerCarried(part);
    return item;
  }

  /**
   * The items that take the place of inner records, by the field that each fills.
   * @param {Part} part
   */
  worn({ record, gear }) {
    const fits = (/** @type {ItemState} */ { kind }) =>
      gear === undefined && kind.slot && this.#schema.field(record, kind.slot)?.type.name === kind.record;
    const items = this.#allItems().filter((item) => fits(item) && item.isWorn);
    return Map.groupBy(items, ({ kind }) => kind.slot ?? "");
  }

  /**
   * @param {Part} part
   * @param {string} field
   */
  async get(part, field) {
    return fieldValue(this.#schema, part.record, await this.values(part), field);
  }

  /**
   * @param {Part} part
   * @param {string} field
   * @param {any} value
   */
  async set(part, field, value) {
    const [slot, ...rest] = field.split(".");
    const [own, worn] = [this.item(part), this.worn(part).get(slot)];
    if (worn && !rest.length) return replaceWorn(this.#schema, worn, value);
    const [item, path] = worn ? [theOne(worn), rest.join(".")] : [own, field];
    if (item) return item.replace(await withField(this.#schema, item.kind.record, await item.values(), path, value));
    const holder = this.#holder(part);
    const mapped = (await this.#onSheet(part)).find((each) => each.field === field);
    if (mapped) return this.#setOnSheet(mapped.path, value);
    holder.values = await withField(this.#schema, part.record, holder.values, field, value);
    await this.#copyToSheet(part, `${field}.`);
  }

  /**
   * @param {Part} part
   * @param {Protocol.Values} values
   */
  async replace(part, values) {
    const item = this.item(part);
    if (item) return item.replace(values);
    for (const [slot, items] of this.worn(part)) {
      const beneath = this.#holder(part).values[slot];
      if (slot in values) await replaceWorn(this.#schema, items, values[slot]);
      values = withEdits(values, [{ path: [slot], value: beneath }]);
    }
    this.#holder(part).values = values;
    await this.#copyToSheet(part, "");
    // A second copy would go stale, and come back if the field were ever unmapped.
    const mapped = (await this.#onSheet(part)).map(({ field }) => field);
    this.#holder(part).values = Object.fromEntries(
      Object.entries(values).filter(([name]) => !mapped.includes(name)),
    );
  }

  async save() {
    const before = await statusValues(new ActorState(this.#schema, this.actor), this.flags, this.#schema);
    this.flags.unsaved.push(...(this.#items ?? []).flatMap(({ unsaved }) => unsaved));
    await writeSheet(this.actor, this.#sheet, flagsUpdate(this.flags));
    for (const [path, value] of this.#sheet) this.#warnIfNotKept(path, value);
    this.#sheet.clear();
    await showStatuses(this.actor, before, await statusValues(this, this.flags, this.#schema));
    await saveItems(this.actor);
    [this.flags.unsaved, this.#items] = [[], undefined];
  }

  #allItems() {
    return (this.#items ??= itemsOf(this.actor).map((found) => new ItemState(this.#schema, found)));
  }

  /** @param {Part} part */
  #holder({ record, gear }) {
    if (gear !== undefined) {
      const item = findGear(this.flags, record, gear);
      if (!item) throw noLongerCarried({ gear });
      return item;
    }
    if (!this.flags.records.some((each) => each.record === record))
      this.flags.records.push({ record, values: {} });
    return this.flags.records.filter((each) => each.record === record)[0];
  }

  /**
   * A field of an inner record counts only while the stats have that record, and no item takes its place.
   * @param {Part} part
   */
  async #onSheet(part) {
    const found = [];
    for (const mapped of part.gear === undefined ? mappedFields(this.actor) : []) {
      const outer = mapped.field.split(".").slice(0, -1).join(".");
      if (outer && this.worn(part).has(outer)) continue;
      const held = !outer || (await fieldValue(this.#schema, part.record, this.#holder(part).values, outer));
      if (held && this.#schema.field(part.record, mapped.field)) found.push(mapped);
    }
    return found;
  }

  /**
   * @param {Part} part
   * @param {string} prefix Of the fields that were just written.
   */
  async #copyToSheet(part, prefix) {
    for (const { field, path } of await this.#onSheet(part)) {
      const value = await statedValue(this.#schema, part.record, this.#holder(part).values, field);
      if (field.startsWith(prefix) && value != null) this.#setOnSheet(path, value);
    }
  }

  /**
   * @param {string} path
   * @param {any} value
   */
  #setOnSheet(path, value) {
    const old = sheetValue(this.actor, path);
    if (sameValue(old, value)) this.#sheet.delete(path);
    else this.#sheet.set(path, typeof old === "string" && value !== null ? String(value) : value);
  }

  /**
   * @param {string} path
   * @param {any} value
   */
  #warnIfNotKept(path, value) {
    const kept = sheetValue(this.actor, path);
    if (sameValue(kept, value)) return;
    const what = `${this.actor.name}'s sheet holds ${spell(kept)} at ${path}, not ${spell(value)}.`;
    notify(
      "warn",
      `${what} The game system limits or computes that value: widen its range, or map another path.`,
    );
  }
}

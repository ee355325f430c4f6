// An item of a character sheet, as a record. The bridge reads its texts, and only its plain figures are ever written.
// All else is kept in the item's flags: what it lacks, corrections, and exact values that its own scale cannot hold.
// Such a value remembers the text that it stands over, and lapses when the sheet says something else.

import { mistake } from "../notices.mjs";
import { alike } from "./edits.mjs";
import { onItem } from "./items.mjs";

const VERSION = 1;
const PLAIN_FIGURE = /^[+-]?\d+$/;

/**
 * An unlinked token's item goes by what was said of its actor's, until it has answers of its own.
 * @param {Item} item
 */
const modelOf = (item) => game.actors.get(item.parent?.id ?? "")?.items.get(item.id ?? "");

/** @param {Item | undefined} item */
const keptOn = (item) => item?.getFlag("housebook", "kept");

export class ItemState {
  /** @type {Map<string, unknown>} What is to be written to the item, by path. */
  #writes = new Map();
  #before;
  #cells;
  #schema;

  /**
   * @param {import("../common/schema.mjs").Schema} schema
   * @param {import("./items.mjs").Found} found
   */
  constructor(schema, { item, kind, part }) {
    this.#schema = schema;
    this.item = item;
    this.kind = kind;
    this.part = part;
    this.#cells = kind.cells.filter(({ field }) => field === "unit" || schema.field(kind.record, field));
    const stored = keptOn(item) ?? keptOn(modelOf(item));
    if (stored && stored.version > VERSION)
      throw mistake(`${item.name} was saved by a newer Housebook. Update the module to use it.`);
    /** @type {Table.ItemFlags} */
    this.kept = { version: VERSION, own: [], seen: [], conversion: "", worn: null, ...structuredClone(stored) };
    this.#before = structuredClone(this.kept);
  }

  get isWorn() {
    const { slot, worn } = this.kind;
    if (!slot || !worn) return Boolean(slot) && (this.kept.worn ?? true);
    return !["", "0", "false", "no"].includes(this.#text({ path: worn }).toLowerCase());
  }

  set isWorn(isWorn) {
    if (this.kind.worn) this.#writes.set(this.kind.worn, isWorn);
    else this.kept.worn = isWorn;
  }

  /** One figure does not show that a thing is for wearing, so its owner is asked. */
  get mayNotBeWorn() {
    const { slot, worn, knownBy } = this.kind;
    return Boolean(slot && knownBy && !worn) && this.kept.worn === null;
  }

  /**
   * What the sheet says of a field, with the scale if dice need one. Empty if it says nothing.
   * @param {string} field
   */
  said(field) {
    const cell = this.#cell(field);
    const text = cell ? this.#text(cell) : "";
    const isDice = this.#schema.field(this.kind.record, field)?.type.kind === "dice";
    return text && isDice ? `${text} ${this.#unit}`.trim() : text;
  }

  /** The sheet's texts as the rules read them, but for those that have been corrected. */
  async reading() {
    const { values, problems, ...rest } = await this.#read();
    const isOpen = (/** @type {[string, unknown]} */ [field]) => !this.#own.some((each) => each.field === field);
    const open = (/** @type {Protocol.Values} */ all) => Object.fromEntries(Object.entries(all).filter(isOpen));
    return { ...rest, values: open(values), problems: open(problems) };
  }

  async values() {
    const { values } = await this.reading();
    for (const { field, value } of this.#own) values[field] = await this.#inScale(field, value);
    return values;
  }

  /**
   * @param {string} field
   * @param {any} value Undefined takes back what was kept, or else leaves the field empty.
   */
  async set(field, value) {
    const hadOwn = this.#own.some((each) => each.field === field);
    const { rates } = await this.#read();
    this.kept.own = this.kept.own.filter((each) => each.field !== field);
    if (value === undefined && (hadOwn || !this.said(field))) return;
    const path = this.#cell(field)?.path;
    const stored = path && this.#raw(path);
    if (path && typeof value === "number" && rates[field] && PLAIN_FIGURE.test(String(stored).trim())) {
      // Rounded up, so that the sheet shows 0 only when nothing is left.
      const figure = Math.ceil(value / rates[field]);
      this.#writes.set(path, typeof stored === "string" ? String(figure) : figure);
    }
    if (value !== undefined && alike((await this.#read()).values[field], value)) return;
    this.kept.own.push({ field, value: value ?? null, over: this.said(field) });
  }

  /** @param {Protocol.Values} values */
  async replace(values) {
    const now = await this.values();
    for (const field of Object.keys({ ...now, ...values }))
      if (field !== "name" && !alike(now[field], values[field])) await this.set(field, values[field]);
  }

  /** @returns {Table.ActorFlags["unsaved"]} */
  get unsaved() {
    const changes = [...this.#writes];
    if (!alike(this.kept, this.#before)) changes.push(["flags.housebook.kept", this.kept]);
    return changes.length ? [{ item: this.part.item, changes }] : [];
  }

  /** Answers given for one unlinked token serve the others of its actor, unless that has its own. */
  async shareAnswers() {
    const model = modelOf(this.item);
    if (!model || model.uuid === this.item.uuid) return;
    const { own = [], seen = [], conversion, worn = null } = keptOn(model) ?? {};
    const fresh = this.kept.own.filter(({ field }) => !own.some((each) => each.field === field));
    await model.setFlag("housebook", "kept", {
      version: VERSION,
      own: [...own, ...fresh],
      seen: [...new Set([...seen, ...this.kept.seen])],
      conversion: conversion || this.kept.conversion,
      // Whether it is a thing to wear is true of them all. Taking it off is one token's doing.
      worn: worn ?? (this.kind.knownBy ? this.kept.worn : null),
    });
  }

  get #own() {
    return this.kept.own.filter(({ field, over }) => over === this.said(field));
  }

  get #unit() {
    return this.#meant(this.#cell("unit") ?? {});
  }

  #read() {
    const cells = this.#cells.filter(({ field }) => field !== "unit").map((cell) => [cell.field, this.#meant(cell)]);
    return this.#schema.read(this.kind.record, Object.fromEntries(cells), this.#unit, this.kept.conversion);
  }

  /**
   * Dice that were typed with no scale have the item's.
   * @param {string} field
   * @param {any} value
   */
  async #inScale(field, value) {
    if (value === null || this.#schema.field(this.kind.record, field)?.type.kind !== "dice") return value;
    const { values, problems } = await this.#schema.read(this.kind.record, { [field]: String(value) }, this.#unit);
    return problems[field] ? value : values[field];
  }

  /** @param {string} field */
  #cell(field) {
    return this.#cells.find((cell) => cell.field === field);
  }

  /** @param {string} path */
  #raw(path) {
    return this.#writes.has(path) ? this.#writes.get(path) : onItem(this.item, path);
  }

  /** @param {Partial<Sheets.Cell>} cell */
  #text({ path, text }) {
    const raw = (path ? this.#raw(path) : text) ?? "";
    return typeof raw === "object" ? JSON.stringify(raw) : String(raw).trim();
  }

  /** @param {Partial<Sheets.Cell>} cell */
  #meant(cell) {
    const text = this.#text(cell);
    if (text === "0" && cell.outOf && !Number(this.#raw(cell.outOf))) return "";
    return new Map(Object.entries(cell.means ?? {})).get(text.toLowerCase()) ?? text;
  }
}

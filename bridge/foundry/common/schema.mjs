import { BridgeError } from "./error.mjs";

/**
 * @param {Protocol.Named} thing
 * @param {...string} marks
 */
export const isMarked = (thing, ...marks) => marks.some((mark) => thing.marks.includes(mark));

/** @param {Protocol.Slot} slot */
export const isAsked = (slot) => isMarked(slot, "actor_choice", "target_choice");

/** @param {unknown} value */
export const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A record may be written as the name of a catalogue entry, and a field `for each` as one value or a list.
 * @param {any} value
 * @returns {Protocol.Values}
 */
export const asFields = (value) => (value == null || isMap(value) ? { ...value } : { from: value });

/**
 * The shortest way to write a record.
 * @param {Protocol.Values} fields
 */
export function fromFields(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  if (given.every(([name]) => name === "from")) return fields.from;
  return Object.fromEntries(given);
}

/**
 * One record's fields over another's. An inner record that names no entry changes only its own fields.
 * @param {Protocol.Values} beneath
 * @param {Protocol.Values} own
 * @returns {Protocol.Values}
 */
export function laidOver(beneath, own) {
  const merges = (/** @type {string} */ name) => isMap(own[name]) && own[name].from == null && beneath[name] != null;
  const merged = Object.keys(own)
    .filter(merges)
    .map((name) => [name, laidOver(asFields(beneath[name]), own[name])]);
  return { ...beneath, ...own, ...Object.fromEntries(merged) };
}

const ANSWERS_KEPT = 500;

/** What one version of the rules offers: the result of `describe`, and its catalogue. */
export class Schema {
  /** @type {Map<string, any>} By the call, oldest first. */
  #answers = new Map();
  #call;

  /**
   * @param {Protocol.Description} description
   * @param {Protocol.Call} call
   */
  constructor(description, call) {
    this.description = description;
    this.actions = description.actions;
    this.#call = call;
  }

  /**
   * For a call whose answer depends on nothing but these rules. Nobody may change what it gives.
   * @type {Protocol.Call}
   */
  async recall(method, params) {
    const key = JSON.stringify([method, params]);
    const answer = this.#answers.get(key) ?? (await this.#call(method, params));
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    if (this.#answers.size > ANSWERS_KEPT) this.#answers.delete(this.#answers.keys().next().value ?? "");
    return answer;
  }

  /** @param {string} name */
  action(name) {
    const found = this.actions.find((action) => action.name === String(name).toLowerCase());
    if (found) return found;
    const suggestion = `They have: ${this.actions.map((action) => action.name).join(", ")}.`;
    throw new BridgeError({
      code: "unknown-action",
      message: `The rules have no action "${name}".`,
      suggestion,
    });
  }

  /** @param {string | null} record */
  fields(record) {
    return this.description.records.find(({ name }) => name === record)?.fields ?? [];
  }

  /**
   * Whether this is the record of a field `for each`. Its fields are the members, and `from` is the value for all.
   * @param {string | null} record
   */
  isEach(record) {
    return this.description.records.some(({ name, each }) => name === record && each);
  }

  /**
   * The members that the value of a field `for each` gives, whichever way it is written.
   * @param {string | null} record
   * @param {any} value
   * @returns {Protocol.Values}
   */
  members(record, value) {
    const { from, ...own } = asFields(value);
    const names = from === undefined ? [] : this.fields(record).map(({ name }) => name);
    const all = names.map((name) => [name, Array.isArray(from) ? from.includes(name) : from]);
    return laidOver(Object.fromEntries(all), own);
  }

  /**
   * The records that inputs with any of these marks take.
   * @param {...string} marks
   */
  recordsMarked(...marks) {
    const slots = this.actions.flatMap(({ inputs }) => inputs).filter((slot) => isMarked(slot, ...marks));
    return [...new Set(slots.map(({ type }) => type.name ?? ""))];
  }

  /** @param {string | null} list */
  choices(list) {
    return this.description.choices.find(({ name }) => name === list)?.values ?? [];
  }

  /**
   * The field at a path such as `shield.points`.
   * @param {string | null} record
   * @param {string} path
   * @returns {Protocol.Slot | undefined}
   */
  field(record, path) {
    const [first, ...rest] = path.split(".");
    const isAll = first === "from" && this.isEach(record);
    const slot = isAll ? { ...this.fields(record)[0], name: first } : this.fields(record).find(({ name }) => name === first);
    return slot && rest.length ? this.field(slot.type.name, rest.join(".")) : slot;
  }

  /**
   * @param {string | null} record
   * @param {string} query
   * @returns {Promise<Protocol.Entry[]>}
   */
  async search(record, query, limit = 8) {
    return (await this.#call("catalog", { record, query, limit })).entries;
  }

  /**
   * @param {string | null} record
   * @param {string} name An entry's name or alias.
   * @returns {Promise<Protocol.Entry | undefined>}
   */
  async entry(record, name) {
    return (await this.recall("catalog", { record, name })).entries[0];
  }

  /**
   * @param {string} record
   * @param {Record<string, string>} cells The texts of a sheet's item, by field.
   * @param {string} unit
   * @returns {Promise<Protocol.Reading>}
   */
  read(record, cells, unit, convert = "") {
    return this.recall("read", { record, cells, unit, convert });
  }

  /**
   * Which of some names is meant, matching as loosely as the catalogue does.
   * @param {string} name
   * @param {string[]} among
   * @returns {Promise<string | null>}
   */
  async match(name, among) {
    if (among.includes(name)) return name;
    return among.length ? (await this.recall("match", { name, among })).match : null;
  }

  /**
   * A record's fields, with those of the entry that it starts from filled in.
   * @param {string | null} record
   * @param {any} value
   * @returns {Promise<Protocol.Values>}
   */
  async expand(record, value) {
    if (this.isEach(record)) return this.members(record, value);
    const { from, ...own } = asFields(value);
    const entry = from ? await this.entry(record, from) : undefined;
    return laidOver(entry ? { name: entry.name, ...entry.fields } : {}, own);
  }
}

import { BridgeError } from "./error.mjs";

/**
 * Names match whatever their case, punctuation or leading "The".
 * @param {string} title
 */
export const fold = (title) =>
  title
    .toLowerCase()
    .replace(/^\s*the\s+/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/**
 * @param {Protocol.Named} thing
 * @param {...string} marks
 */
export const isMarked = (thing, ...marks) => marks.some((mark) => thing.marks.includes(mark));

/**
 * A record may be written as the name of a catalogue entry.
 * @param {any} value
 * @returns {Protocol.Values}
 */
export const asFields = (value) => (typeof value === "string" ? { from: value } : { ...value });

/** What one version of the rules offers: the result of `describe`, and its catalogue. */
export class Schema {
  /** @type {Map<string, Protocol.Entry | undefined>} */
  #entries = new Map();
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
    const slot = this.fields(record).find(({ name }) => name === first);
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
   */
  async entry(record, name) {
    const key = `${record} ${fold(name)}`;
    if (!this.#entries.has(key)) {
      const found = await this.search(record, name, 50);
      const exact = found.find((entry) => [entry.name, ...entry.aliases].map(fold).includes(fold(name)));
      this.#entries.set(key, exact);
    }
    return this.#entries.get(key);
  }

  /**
   * A record's fields, with those of the entry that it starts from filled in.
   * @param {string | null} record
   * @param {any} value
   * @returns {Promise<Protocol.Values>}
   */
  async expand(record, value) {
    const { from, ...own } = asFields(value);
    const entry = from ? await this.entry(record, from) : undefined;
    return { ...(entry && { name: entry.name, ...entry.fields }), ...own };
  }
}

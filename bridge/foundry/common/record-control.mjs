import { inWords } from "./controls.mjs";
import { el, label } from "./dom.mjs";
import { SlotForm } from "./form.mjs";
import { asFields, fromFields } from "./schema.mjs";
import { searchBox } from "./search-box.mjs";
import { VARIES } from "./varied.mjs";

/**
 * @typedef {object} RecordOptions
 * @property {import("./schema.mjs").Schema} schema
 * @property {{type: Pick<Protocol.Type, "name" | "optional">} & import("./form.mjs").Extras} slot
 * @property {string} prefix Of the paths of its fields.
 * @property {boolean} [folded] As for a form.
 * @property {boolean} [whole] The record is a window's whole subject: it has no fold, and is named elsewhere.
 * @property {(value: any, typed: Set<string>) => void} set Also told which fields the user has set.
 */

const NONE = "None";

/**
 * A record: the catalogue entry that it starts from, and its own fields over that.
 * The search box changes the entry and nothing else. Dropping the fields is a tick box of its own.
 */
export class RecordControl {
  /** @type {Protocol.Values} Kept while the record is None, so that choosing that by mistake loses nothing. */
  #fields = {};
  #isNone = false;
  /** @type {any} What holds while no entry is chosen. */
  #fallback;
  /** @type {Protocol.Values} What holds in the fields that are left empty. */
  #inherited = {};
  /** @type {Set<string>} The fields that the user has set here, which starting afresh keeps. */
  #typed = new Set();
  /** @type {Protocol.Values | null} */
  #dropped = null;
  #offersAfresh = false;
  /** @type {string | undefined} */
  #firstEntry;
  /** @type {SlotForm | undefined} */
  #form;
  /** @type {string[]} */
  #hidden = [];
  #box = searchBox(this.#suggest.bind(this), this.#choose.bind(this));
  #tick = el("input", { type: "checkbox", onchange: () => this.#startAfresh(this.#tick.checked) });
  #kept = el("p");
  #afresh = el("div", { class: "hb-afresh", hidden: true }, this.#kept);
  #summary = el("summary");
  #fold = el("details", { class: "hb-record" }, this.#summary);
  #options;

  /** @param {RecordOptions} options */
  constructor(options) {
    this.#options = options;
    this.input = this.#box.input;
    /** @type {HTMLElement[]} */
    this.parts = [this.#box.element, this.#afresh];
    this.#afresh.append(el("label", {}, this.#tick, " Start afresh, and drop these"));
    if (!options.slot.nameOnly && !options.whole) this.parts.push(this.#fold);
    // Fields are drawn only when opened, since a record may hold one of its own kind.
    this.#fold.addEventListener("toggle", () => this.drawn());
  }

  /**
   * @param {any} value
   * @param {any} fallback
   */
  show(value, fallback) {
    this.#isNone = value === null;
    if (value !== null) this.#fields = asFields(value);
    this.#fallback = fallback;
    const names = Object.keys(this.#own());
    const { schema, slot, folded } = this.#options;
    // A value must not act from behind a fold, and one that the rules do not know must be seen.
    const inView = folded ? names.some((name) => !schema.field(slot.type.name, name)) : names.length > 0;
    if (!this.#form && (slot.open || inView)) this.reveal();
    this.#draw();
  }

  /** @param {string[]} paths */
  hide(paths) {
    this.#hidden = paths;
    this.#form?.hide(paths);
  }

  drawn() {
    if (this.#fold.open) this.reveal();
    this.#form?.drawn();
  }

  /** Opens the form for its fields, and gives its element. */
  reveal() {
    const { schema, slot, prefix, folded, whole } = this.#options;
    if (slot.nameOnly) return;
    this.#fold.open = true;
    if (this.#form) return this.#form.element;
    const form = (this.#form = new SlotForm({
      schema,
      slots: schema.fields(slot.type.name).filter(({ name }) => !whole || name !== "name"),
      values: this.#own(),
      prefix,
      folded,
      onChange: (name) => this.fill({ [name]: form.entered[name] }),
    }));
    form.hide(this.#hidden);
    this.#fold.append(form.element);
    this.#draw();
    return form.element;
  }

  /**
   * Sets some fields, as if they had been typed.
   * @param {Protocol.Values} fields
   * @param {boolean} [anew] They describe the whole thing, so the user may want the rest dropped.
   */
  fill(fields, anew = false) {
    this.#offersAfresh ||= anew;
    for (const name of Object.keys(fields)) this.#typed.add(name);
    this.#isNone = false;
    this.#commit({ ...this.#fields, ...fields });
  }

  /** @param {string} name */
  #choose(name) {
    this.#isNone = this.#options.slot.type.optional && name.toLowerCase() === NONE.toLowerCase();
    if (this.#isNone) return this.#commit(this.#fields);
    const { from } = this.#fields;
    this.#firstEntry ??= from ?? "";
    // Typed in and then cleared, the box means what it meant before: no entry, or each record's own.
    const blank = this.#firstEntry === VARIES ? VARIES : undefined;
    this.#offersAfresh = Boolean(name || (this.#firstEntry && !blank));
    this.#commit({ ...this.#fields, from: name || blank });
  }

  /** @param {boolean} afresh */
  #startAfresh(afresh) {
    const restored = { ...this.#dropped, ...this.#fields };
    const dropped = (this.#dropped = afresh ? this.#fromBefore() : null);
    this.#commit(Object.fromEntries(Object.entries(restored).filter(([name]) => !(name in (dropped ?? {})))));
  }

  /** @param {Protocol.Values} fields */
  #commit(fields) {
    this.#fields = asFields(fromFields(fields));
    this.#draw();
    this.#options.set(this.#isNone ? null : fromFields(fields), this.#typed);
  }

  /** The fields that have boxes. */
  #own() {
    const { from, ...own } = this.#fields;
    if (this.#options.whole) delete own.name;
    return this.#isNone ? {} : own;
  }

  #fromBefore() {
    return Object.fromEntries(Object.entries(this.#own()).filter(([name]) => !this.#typed.has(name)));
  }

  #draw() {
    const { from, name } = this.#fields;
    const beneath = asFields(this.#fallback);
    const count = Object.keys(this.#own()).length;
    this.#summary.textContent = count ? `Details (${count} set)` : "Details";
    const unnamed = count ? "(as in Details)" : undefined;
    const grey = from === VARIES ? from : (name ?? beneath.name ?? beneath.from ?? unnamed);
    this.#box.show(this.#isNone ? NONE : from === VARIES ? "" : (from ?? ""));
    const isSearch = !grey || (this.#options.whole && from !== VARIES);
    this.input.placeholder = isSearch ? "Search…" : grey === VARIES ? "varies" : grey;
    const old = Object.entries(this.#dropped ?? this.#fromBefore());
    const list = old.map(([field, value]) => `${label(field)} ${inWords(value)}`).join("; ");
    this.#kept.textContent = `${this.#dropped ? "To be dropped" : "Kept from before"}: ${list}.`;
    this.#afresh.hidden = !old.length || this.#isNone || !(this.#offersAfresh || this.#dropped);
    this.#form?.show(this.#own(), this.#inherited);
    if (this.#form) this.#inherit();
  }

  async #inherit() {
    const { schema, slot, whole } = this.#options;
    const [{ from }, fallback, isNone] = [this.#fields, this.#fallback, this.#isNone];
    const start = isNone ? undefined : (from ?? fallback);
    const entry =
      asFields(start).from === VARIES
        ? Object.fromEntries(schema.fields(slot.type.name).map(({ name }) => [name, VARIES]))
        : await schema.expand(slot.type.name, start).catch(() => ({})); // Reported when the form is sent.
    if (from !== this.#fields.from || fallback !== this.#fallback || isNone !== this.#isNone) return;
    this.#inherited = { ...(whole && fallback), ...entry };
    this.#form?.show(this.#own(), this.#inherited);
  }

  /** @param {string} query */
  async #suggest(query) {
    const { schema, slot } = this.#options;
    const entries = await schema.search(slot.type.name, query);
    const meant = query && (await schema.match(query, slot.carried ?? []));
    const carried = (slot.carried ?? []).filter(
      (name) => name === meant || name.toLowerCase().includes(query.toLowerCase()),
    );
    return [
      ...(slot.type.optional && !query ? [{ name: NONE }] : []),
      ...carried.map((name) => ({ name, note: "carried" })),
      ...entries.filter(({ name }) => !carried.includes(name)),
    ];
  }
}

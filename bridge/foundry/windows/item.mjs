// The window for an item of a character sheet: how it was read, and what is left to settle.

import { alike, withEdits } from "../actors/edits.mjs";
import { requireHolder } from "../actors/holders.mjs";
import { ActorState } from "../actors/state.mjs";
import { ask } from "../link/relay.mjs";
import { mistake, reporting } from "../notices.mjs";
import { button, el, label, spell } from "../common/dom.mjs";
import { latestOnly } from "../common/latest-only.mjs";
import { prompt } from "./panel.mjs";
import { RecordForm, saveChanges } from "./record-form.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("../actors/item-state.mjs").ItemState} ItemState */
/** @typedef {import("../actors/state.mjs").Part} Part */
/** @typedef {{text: string, field?: string, unused?: string}} Doubt One that is `unused` need only be seen. */

const HINT = "What you give here is kept with the item. Its texts on the sheet stay as they are.";

/**
 * @param {Schema} schema
 * @param {string} holder
 * @param {Part} part
 */
export const itemAt = (schema, holder, part) =>
  /** @type {ItemState} */ (new ActorState(schema, requireHolder(holder).actor).item(part));

/**
 * What must be settled before an item is played: texts that cannot be read, fields that it lacks, and
 * figures that the rules would pass over.
 * @param {Schema} schema
 * @param {ItemState} item
 * @param {Protocol.Values} [values] In place of those that it has.
 * @returns {Promise<Doubt[]>}
 */
export async function doubtsAbout(schema, item, values) {
  const { record } = item.kind;
  const [reading, own] = [await item.reading(), values ?? (await item.values())];
  /** @type {[string[], Protocol.Values]} */
  const [hidden, all] = await Promise.all([ask("hiddenIn", { record, values: own }), schema.expand(record, own)]);
  const question = `It has ${label(item.kind.knownBy ?? "")}, so it may be ${spell(record)}. If not, untick Worn.`;
  /** @type {Doubt[]} */
  const ofItsUse = item.mayNotBeWorn ? [{ text: question, unused: question }] : [];
  const ofFields = schema.fields(record).flatMap(({ name: field, required, default: usual }) => {
    const said = `${label(field)} is "${item.said(field)}" on the sheet`;
    const isTheSheets = field in reading.values && own[field] === reading.values[field];
    if (isTheSheets && reading.conversions.some((each) => each.field === field) && reading.problems[field])
      return { field, text: `${said}, in another scale. Choose its conversion.` };
    if (isTheSheets && reading.problems[field]) return { field, text: `${said}. ${reading.problems[field]}` };
    if (!hidden.includes(field))
      return required && all[field] == null ? { field, text: `The sheet does not give its ${label(field)}.` } : [];
    if (!isTheSheets || !own[field] || own[field] === usual || item.kept.seen.includes(said)) return [];
    return { unused: said, text: `${said}, which the rules do not use for such a ${spell(record)}.` };
  });
  return [...ofItsUse, ...ofFields];
}

/**
 * @param {Schema} schema
 * @param {string} holder
 * @param {Part} part
 * @param {string} [why] The failure that calls for it.
 * @returns {Promise<boolean | null>} Null if it was closed.
 */
export async function openItem(schema, holder, part, why) {
  const item = () => itemAt(schema, holder, part);
  const form = new RecordForm(schema, [holder], part, () => void drawDoubts().catch(() => {}));
  const [list, settings] = [el("div", { role: "status" }), el("div", { class: "hb-form" })];
  /** @type {Doubt[]} */
  let shown = [];

  const drawDoubts = latestOnly(async () => {
    shown = await doubtsAbout(schema, item(), form.values);
    list.replaceChildren(...shown.map(({ text }) => el("p", { class: "hb-doubt" }, text)));
    for (const { field } of shown)
      form.element.querySelector(`details:has([data-path="${field}"])`)?.setAttribute("open", "");
  });

  /** @param {import("../play/stat-changes.mjs").StatChange["about"]} about */
  const note = (about) => saveChanges([{ holder, ...part, about, edits: [] }], []);

  async function read() {
    await form.read();
    if (!settings.childElementCount) settings.append(...(await settingsOf(item(), reporting(note))));
    await drawDoubts();
  }

  async function submit() {
    const seen = [...item().kept.seen, ...shown.flatMap(({ unused }) => unused ?? [])];
    if (!item().kind.slot || item().isWorn) {
      const left = (await doubtsAbout(schema, item(), form.values)).find(({ unused }) => !seen.includes(unused ?? ""));
      if (left) await drawDoubts();
      if (left) throw mistake(left.unused ? `${left.text} Press Keep again to leave it out.` : left.text);
    }
    const [change] = await form.changes();
    const filled = await upkeepFor(part.record, withEdits(await item().values(), change.edits));
    const edits = [...change.edits, ...filled.filter(({ path }) => !change.edits.some((edit) => alike(edit.path, path)))];
    await saveChanges([{ ...change, edits, about: { seen, worn: item().mayNotBeWorn || undefined } }], [form]);
    return true;
  }

  const entry = await schema.entry(part.record, item().item.name);
  const offer =
    entry &&
    !(await item().values()).from &&
    button(`Take the rest from the catalogue's ${entry.name}`, () => form.fill({ from: entry.name }));
  const content = [
    why && el("p", { class: "hb-doubt" }, why),
    list,
    el("div", { class: "hb-buttons hb-tools" }, offer),
    settings,
    form.element,
    el("p", { class: "hb-hint" }, HINT),
  ];
  const title = `${requireHolder(holder).name}'s ${part.gear}`;
  return prompt({ title, content, verb: "Keep", submit, read });
}

/**
 * What the pack's upkeep fills in on gear that is new to it, such as a count of its shots.
 * @param {string} record
 * @param {Protocol.Values} values
 * @returns {Promise<import("../actors/edits.mjs").Edit[]>}
 */
export async function upkeepFor(record, values) {
  /** @type {import("../actors/edits.mjs").Edit[]} */
  const edits = await ask("upkeepOf", { record, values });
  return edits.filter(({ path }) => !(path[0] in values));
}

/**
 * These are saved as they are changed, since the figures in the form follow from them.
 * @param {ItemState} item
 * @param {(about: {conversion?: string, worn?: boolean}) => unknown} note
 */
async function settingsOf(item, note) {
  const { conversions } = await item.reading();
  const options = [...new Map(conversions.map((each) => [each.name, each])).values()].map(({ name, text }) =>
    el("option", { value: name, selected: name === item.kept.conversion }, `${label(name)}: ${text}`),
  );
  const menu = el("select", {}, el("option", { value: "" }, "Choose…"), options);
  menu.addEventListener("change", () => note({ conversion: menu.value }));
  const box = el("input", { type: "checkbox", checked: item.isWorn });
  box.addEventListener("change", () => note({ worn: box.checked }));
  return [
    ...(item.kind.slot ? [el("label", { class: "hb-field" }, "Worn", box)] : []),
    ...(options.length ? [el("label", { class: "hb-field" }, "Conversion", menu)] : []),
  ];
}

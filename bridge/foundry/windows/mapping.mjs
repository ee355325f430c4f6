// The window in which the GM ties fields to the game system's sheet.

import { mapping, presetsFor } from "../actors/mapping.mjs";
import { sheetValue } from "../actors/sheets.mjs";
import { displacedBy, remap } from "../actors/remapping.mjs";
import { loadSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { button, el, label, spell } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { prompt } from "./panel.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */

const HINT =
  "A field with a path is read from the sheet, and written to it. The others stay in Housebook's stat window.";
const DIFFERENT = "These differ from what the sheets hold. Those that are ticked are copied to the sheets.";

export async function openMapping() {
  const schema = await loadSchema();
  const sample = canvas.tokens?.controlled[0]?.actor ?? game.actors.contents[0];
  const converters = schema.actions.filter((action) => isMarked(action, "converter"));
  const figureNames = converters
    .flatMap(({ inputs }) => inputs.filter(({ type }) => type.kind !== "choice"))
    .map(({ name }) => name);
  const fields = new PathList(fieldPaths(schema), mapping().fields, sample);
  const figures = new PathList(figureNames, mapping().figures, sample);
  const note = el("p", { class: "hb-hint" });
  const presetButton = (/** @type {Sheets.Preset} */ preset) =>
    button(preset.title, () => {
      const kept = [...fields.suggest(preset.fields), ...figures.suggest(preset.figures)];
      const yours = kept.length ? ` Your own paths were kept for ${kept.map(label).join(", ")}.` : "";
      note.textContent = preset.note + yours;
    });
  await prompt({
    title: "Character sheets",
    content: [
      el("p", { class: "hb-hint" }, HINT, sample && ` Beside each path is what ${sample.name} has there.`),
      el("div", { class: "hb-buttons hb-tools" }, presetsFor(sample).map(presetButton)),
      note,
      figureNames.length > 0 &&
        el("div", {}, el("div", { class: "hb-caption" }, "Figures to convert"), figures.element),
      el("div", {}, el("div", { class: "hb-caption" }, "Fields"), fields.element),
    ],
    verb: "Save",
    submit: async () => save(schema, { ...mapping(), fields: fields.paths(), figures: figures.paths() }),
  });
}

/**
 * @param {Schema} schema
 * @param {Table.Mapping} next
 */
async function save(schema, next) {
  const { covered, leaving } = await displacedBy(schema, next);
  const kept = covered.length ? await askWhichToKeep(covered) : [];
  if (!kept) throw mistake("Nothing was saved.");
  await remap(schema, next, [...kept, ...leaving]);
}

/** @param {import("../actors/remapping.mjs").Held[]} covered */
function askWhichToKeep(covered) {
  const boxes = covered.map(() => el("input", { type: "checkbox", checked: true }));
  const rows = covered.map(({ who, field, value, onSheet }, index) => {
    const text = `${who}: ${label(field)} ${spell(value)} in place of ${spell(onSheet)}`;
    return el("p", {}, el("label", {}, boxes[index], " ", text));
  });
  return prompt({
    title: "Stats entered earlier",
    content: [el("p", { class: "hb-hint" }, DIFFERENT), ...rows],
    verb: "Copy to the sheets",
    submit: async () => covered.filter((_, index) => boxes[index].checked),
    others: { "Use the sheets' values": async () => [] },
  });
}

/** @param {Schema} schema */
function fieldPaths(schema) {
  const plain = (/** @type {string | null} */ record) =>
    schema.fields(record).filter(({ name, type }) => type.kind !== "record" && name !== "name");
  return schema.recordsMarked("actor", "target").flatMap((record) => [
    ...plain(record).map(({ name }) => name),
    ...schema
      .fields(record)
      .filter(({ type }) => type.kind === "record")
      .flatMap((outer) => plain(outer.type.name).map(({ name }) => `${outer.name}.${name}`)),
  ]);
}

class PathList {
  /** @type {Record<string, string>} The last preset's paths, which another may replace. */
  #suggested = {};

  /**
   * @param {string[]} names
   * @param {Table.Mapping["fields"]} saved
   * @param {Actor | undefined} sample
   */
  constructor(names, saved, sample) {
    const all = [...new Set([...saved.map(({ field }) => field).filter((name) => !names.includes(name)), ...names])];
    this.boxes = new Map(all.map((name) => [name, el("input", { type: "text", autocomplete: "off" })]));
    const rows = [...this.boxes].map(([name, box]) => {
      const found = el("small");
      box.addEventListener("input", () => {
        const value = sample && sheetValue(sample, box.value.trim());
        found.textContent = box.value && (value === undefined ? "not found" : spell(value));
      });
      const caption = label(name) + (names.includes(name) ? "" : " (no longer in the rules)");
      return el("label", { class: "hb-field hb-path", "data-path": name }, caption, box, found);
    });
    this.element = el("div", { class: "hb-form" }, rows);
    for (const { field, path } of saved) this.#put(field, path);
  }

  /**
   * @param {Record<string, string>} paths
   * @returns {string[]} The fields whose boxes hold another path of the user's, which stays.
   */
  suggest(paths) {
    const kept = [];
    for (const [name, { value }] of this.boxes) {
      if (!value.trim() || value === this.#suggested[name]) this.#put(name, paths[name] ?? "");
      else if (name in paths && value !== paths[name]) kept.push(name);
    }
    this.#suggested = paths;
    return kept;
  }

  /**
   * @param {string} name
   * @param {string} path
   */
  #put(name, path) {
    const box = /** @type {HTMLInputElement} */ (this.boxes.get(name));
    box.value = path;
    box.dispatchEvent(new Event("input"));
  }

  paths() {
    const all = [...this.boxes]
      .map(([field, box]) => ({ field, path: box.value.trim() }))
      .filter(({ path }) => path);
    const odd = all.find(({ path }) => !/^(system|flags)\.\S+$/.test(path));
    if (odd)
      throw mistake(`The path of ${label(odd.field)} should start with "system.", and hold no spaces.`);
    const shared = all.find(({ path }, index) => all.findIndex((each) => each.path === path) < index);
    if (shared) throw mistake(`Two fields cannot share ${shared.path}.`);
    return all;
  }
}

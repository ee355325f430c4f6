// The window in which the GM ties fields to the game system's sheet.

import { mapping, presetsFor } from "../actors/mapping.mjs";
import { sheetValue } from "../actors/sheets.mjs";
import { displacedBy, remap } from "../actors/remapping.mjs";
import { loadSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { button, el, label, spell } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { ItemKinds } from "./item-kinds.mjs";
import { prompt } from "./panel.mjs";
import { PathList } from "./path-list.mjs";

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
  const onSample = (/** @type {string} */ path) => sample && sheetValue(sample, path);
  const items = new ItemKinds(schema, mapping().items, sample);
  const fields = new PathList(fieldPaths(schema), mapping().fields, onSample);
  const figures = new PathList(figureNames, mapping().figures, onSample);
  const note = el("p", { class: "hb-hint" });
  const presetButton = (/** @type {Sheets.Preset} */ preset) =>
    button(preset.title, () => {
      const kept = [...fields.suggest(preset.fields), ...figures.suggest(preset.figures), ...items.suggest(preset.items)];
      const yours = kept.length ? ` Your own paths were kept for ${kept.map(label).join(", ")}.` : "";
      note.textContent = preset.note + yours;
    });
  await prompt({
    title: "Character sheets",
    content: [
      el("p", { class: "hb-hint" }, HINT, sample && ` Beside each path is what ${sample.name} has there.`),
      el("div", { class: "hb-buttons hb-tools" }, presetsFor(sample).map(presetButton)),
      note,
      items.element,
      figureNames.length > 0 &&
        el("div", {}, el("div", { class: "hb-caption" }, "Figures to convert"), figures.element),
      el("div", {}, el("div", { class: "hb-caption" }, "Fields"), fields.element),
    ],
    verb: "Save",
    submit: async () => save(schema, { fields: fields.paths(), figures: figures.paths(), items: items.kinds() }),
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

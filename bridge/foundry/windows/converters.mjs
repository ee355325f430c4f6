// The pack's actions that turn a figure into some of a record's fields.

import { withEdits } from "../actors/edits.mjs";
import { mapping } from "../actors/mapping.mjs";
import { sheetValue } from "../actors/sheets.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { make, openTool, toolButton } from "./tools.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("./record-form.mjs").RecordForm} RecordForm */

/**
 * A button for each converter whose results this record can hold.
 * @param {Schema} schema
 * @param {string} record
 * @param {RecordForm} form
 * @param {Actor} [actor] Whose sheet may hold the figure to convert.
 */
export function converterButtons(schema, record, form, actor) {
  return schema.actions
    .filter((action) => isMarked(action, "converter") && placesFor(schema, record, action).length)
    .map((action) => {
      const values = actor ? figuresOn(actor, action) : {};
      const what = Object.keys(values).length ? ` the sheet's ${spell(values)}` : "";
      return toolButton(action, () => convert(schema, record, action, form, values), what);
    });
}

/**
 * @param {Actor} actor
 * @param {Protocol.Action} action
 */
function figuresOn(actor, action) {
  const taken = mapping().figures.filter(({ field }) => action.inputs.some(({ name }) => name === field));
  const pairs = taken.map(({ field, path }) => [field, sheetValue(actor, path)]);
  return Object.fromEntries(pairs.filter(([, value]) => value && value !== "0"));
}

/**
 * Where a converter's first result can go: the record itself (""), or a record inside it.
 * @param {Schema} schema
 * @param {string} record
 * @param {Protocol.Action} action
 */
function placesFor(schema, record, { results }) {
  const inner = schema.fields(record).filter(({ type }) => type.kind === "record");
  return ["", ...inner.map(({ name }) => `${name}.`)].filter((place) =>
    schema.field(record, place + results[0]),
  );
}

/**
 * @param {Schema} schema
 * @param {string} record
 * @param {Protocol.Action} action
 * @param {RecordForm} form
 * @param {Protocol.Values} values
 */
function convert(schema, record, action, form, values) {
  const places = placesFor(schema, record, action);
  const option = (/** @type {string} */ place) => el("option", {}, label(place || record).trim());
  // No place is assumed: the wrong one would overwrite good figures.
  const into = el("select", { required: true }, el("option", { value: "" }, "Choose…"), places.map(option));
  const extra =
    places.length > 1 &&
    el("div", { class: "hb-form" }, el("label", { class: "hb-field" }, "Put into", into));
  const submit = async (/** @type {Protocol.Values} */ inputs) => {
    const place = places.length > 1 ? places[into.selectedIndex - 1] : places[0];
    const edits = Object.entries(await make(action, inputs))
      .filter(([name]) => schema.field(record, place + name))
      .map(([name, value]) => ({ path: (place + name).split("."), value }));
    const filled = withEdits(form.values, edits);
    form.fill(Object.fromEntries(edits.map(({ path: [name] }) => [name, filled[name]])));
  };
  return openTool(schema, action, { values, extra, submit });
}

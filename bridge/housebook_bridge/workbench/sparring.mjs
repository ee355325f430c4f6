/** Playing on from a trial roll. Each move takes a pile of sheets, and gives the pile that follows. */

import { BridgeError } from "/common/error.mjs";
import { splitPlace } from "/common/places.mjs";
import { asFields } from "/common/schema.mjs";
import { blankSheet, isSame } from "./sheets.mjs";
import { named } from "./targets.mjs";

/** @typedef {import("/common/schema.mjs").Schema} Schema */
/** @typedef {import("./sheets.mjs").Sheet} Sheet */
/** @typedef {import("./sheets.mjs").Changes} Changes */

/**
 * `open`: the form is as the roll found it. `kept`: as the roll left it. `outdated`: as it left it under
 * earlier rules. `passed`: the form has changed, so the roll's figures are no longer about it.
 * @param {Sheet} sheet
 * @param {Protocol.Outcome} record
 * @returns {"open" | "kept" | "outdated" | "passed"}
 */
export function standing({ inputs, trial }, record) {
  if (!trial?.kept) return isSame(inputs, trial?.found) ? "open" : "passed";
  if (!isSame(inputs, trial.kept.left)) return "passed";
  return isSame(record.changes, trial.kept.changes) ? "kept" : "outdated";
}

/**
 * @param {Schema} schema
 * @param {Sheet[]} pile
 * @param {Protocol.Outcome} record
 * @returns {Promise<Sheet[]>}
 */
export async function keep(schema, pile, record) {
  const sheet = pile[pile.length - 1];
  if (!sheet.trial || standing(sheet, record) !== "open") return pile;
  const inputs = await withChanges(schema, sheet, record.changes);
  const kept = { changes: record.changes, left: inputs, earlier: sheet.changes, taken: [] };
  const changes = [...sheet.changes, ...toHandBack(sheet, record.changes, record.inputs)];
  return pile.with(-1, { ...sheet, inputs, changes, trial: { ...sheet.trial, kept } });
}

/**
 * @param {Sheet[]} pile
 * @returns {Sheet[]}
 */
export function undo(pile) {
  const sheet = pile[pile.length - 1];
  if (!sheet.trial?.kept) return pile;
  const { kept, ...trial } = sheet.trial;
  return pile.with(-1, { ...sheet, inputs: trial.found, changes: kept.earlier, trial });
}

/**
 * A follow-up starts from what the roll left, so its changes are kept first.
 * @param {Schema} schema
 * @param {Sheet[]} pile
 * @param {Protocol.Outcome} record
 * @param {number} index
 * @returns {Promise<Sheet[]>}
 */
export async function follow(schema, pile, record, index) {
  const next = structuredClone(await keep(schema, pile, record));
  const offer = record.follow_ups[index];
  next.at(-1)?.trial?.kept?.taken.push(index);
  return [...next, { ...blankSheet(offer.action, offer.inputs), offer }];
}

/**
 * Ends a follow-up. What it did to those that it was handed is written into the sheet that it came from.
 * @param {Schema} schema
 * @param {Sheet[]} pile
 * @returns {Promise<Sheet[]>}
 */
export async function goBack(schema, pile) {
  if (pile.length < 2) return pile;
  const [sheet, { changes }] = pile.slice(-2);
  const inputs = await withChanges(schema, sheet, changes);
  const trial = sheet.trial?.kept && { ...sheet.trial, kept: { ...sheet.trial.kept, left: inputs } };
  const owed = [...sheet.changes, ...toHandBack(sheet, changes, sheet.inputs)];
  return [...pile.slice(0, -2), { ...sheet, inputs, trial, changes: owed }];
}

/**
 * Those of a follow-up's changes that fall on what it was handed, under their paths in the sheet before.
 * @param {Sheet} sheet
 * @param {Changes} changes
 * @param {Protocol.Values} inputs Someone else may have been put in the place of whoever was handed over.
 * @returns {Changes}
 */
function toHandBack({ offer }, changes, inputs) {
  const nameAt = (/** @type {Protocol.Values} */ values, /** @type {string} */ path) =>
    path.split(".").reduce((value, key) => [value?.[key]].flat()[0], values)?.name;
  const carried = Object.entries(offer?.carried ?? {}).filter(
    ([input]) => nameAt(inputs, input) === nameAt(offer?.inputs ?? {}, input),
  );
  return changes.flatMap((change) => {
    const { name, place } = splitPlace(change.path);
    const sources = carried.filter(([input]) => (place ?? 1) === 1 && name.startsWith(`${input}.`));
    return sources.map(([input, source]) => ({ ...change, path: source + name.slice(input.length) }));
  });
}

/**
 * @param {Schema} schema
 * @param {Sheet} sheet
 * @param {Changes} changes
 */
async function withChanges(schema, sheet, changes) {
  const inputs = { ...sheet.inputs };
  for (const { path, after } of changes) {
    const [key, ...fields] = path.split(".");
    const slot = schema.action(sheet.action).inputs.find(({ name }) => name === splitPlace(key).name);
    const start = key in inputs ? inputs[key] : slot?.default;
    if (!slot || start === undefined) {
      const message = `${named(key)} is left to the rules. Fill it in and roll again to keep its changes.`;
      throw new BridgeError({ code: "left-to-rules", message, path: key });
    }
    inputs[key] = await withField(schema, slot, start, fields, after);
  }
  return inputs;
}

/**
 * A record that came from the catalogue still does, with this one field of its own.
 * @param {Schema} schema
 * @param {Protocol.Slot | undefined} slot
 * @param {any} record
 * @param {string[]} fields
 * @param {any} value
 * @returns {Promise<any>}
 */
async function withField(schema, slot, record, [first, ...rest], value) {
  if (!first || !slot) return value;
  const field = schema.field(slot.type.name, first);
  const inner = rest.length ? ((await schema.expand(slot.type.name, record))[first] ?? field?.default) : null;
  return { ...asFields(record), [first]: await withField(schema, field, inner, rest, value) };
}

// Edits from forms are written by the host, in turn with the cards, so that neither can undo the other.

import { valueAt, withEdits } from "../actors/edits.mjs";
import { findGear } from "../actors/flags.mjs";
import { requireHolder } from "../actors/holders.mjs";
import { itemsOf } from "../actors/items.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { ActorState } from "../actors/state.mjs";
import { hostSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { label, spell } from "../common/dom.mjs";
import { BridgeError } from "../common/error.mjs";
import { vetRecord } from "./foes.mjs";
import { inCardsTurn } from "./queue.mjs";

/**
 * @typedef {object} StatChange
 * @property {string} holder
 * @property {string} record
 * @property {string} [gear] Its name until now, or "" for a new piece.
 * @property {string} [item] Its id, if it is an item of the sheet.
 * @property {{conversion?: string, seen?: string[], worn?: boolean}} [about] What is said of such an item.
 * @property {string} [name] What the gear is to be called.
 * @property {boolean} [remove]
 * @property {import("../actors/edits.mjs").Edit[]} edits
 *
 * @typedef {import("../common/schema.mjs").Schema} Schema
 */

/**
 * Writes nothing unless every change can be made.
 * @param {{changes: StatChange[]}} params
 * @param {User} sender
 */
export async function changeStats({ changes }, sender) {
  const holders = [...new Set(changes.map(({ holder }) => holder))].map(requireHolder);
  if (!holders.every(({ actor }) => actor.testUserPermission(sender, "OWNER")))
    throw mistake("You can edit only tokens that you own.");
  await inCardsTurn(async () => {
    const schema = await hostSchema();
    for (const { record, edits } of changes) await vetRecord(schema, record, withEdits({}, edits), sender);
    const states = holders.map(({ uuid }) => new ActorState(schema, requireHolder(uuid).actor));
    const moved = [];
    for (const [index, { uuid, name }] of holders.entries()) {
      for (const change of changes.filter(({ holder }) => holder === uuid))
        moved.push(...(await make(schema, states[index], name, change)));
    }
    if (moved.length) {
      const message = moved.map(({ text }) => text).join(" ");
      const suggestion = "Nothing was saved. Save again to write what is in the form over that.";
      throw new BridgeError({ code: "moved", message, suggestion, path: moved[0].path });
    }
    const items = changes.map((change) => change.item && states[holders.findIndex(({ uuid }) => uuid === change.holder)].item(change));
    for (const state of states) await state.save();
    for (const item of items) if (item) await item.shareAnswers();
  });
}

/**
 * @param {Schema} schema
 * @param {ActorState} state
 * @param {string} who
 * @param {StatChange} change
 * @returns {Promise<{path: string, text: string}[]>} The edited values that have changed since the user saw them.
 */
async function make(schema, state, who, change) {
  const { record, gear, item, name = gear, remove, edits } = change;
  const { flags } = state;
  if (remove) {
    if (gear) flags.gear = flags.gear.filter((each) => each !== findGear(flags, record, gear));
    else flags.records = flags.records.filter((each) => each.record !== record);
    return [];
  }
  if (item) noteOnItem(state, change);
  else await nameGear(schema, state, who, change);
  const part = { record, gear: name, item };
  const now = await state.values(part);
  await state.replace(part, withEdits(now, edits));
  return edits.flatMap(({ path, was, value }) => {
    const found = valueAt(now, path);
    if (sameValue(found, was) || sameValue(found, value)) return [];
    const text = `${who}'s ${label(path.join("."))} has just changed from ${spell(was)} to ${spell(found)}.`;
    return { path: path.join("."), text };
  });
}

/**
 * @param {ActorState} state
 * @param {StatChange} change
 */
function noteOnItem(state, change) {
  const [item, { conversion, seen, worn } = {}] = [state.item(change), change.about];
  if (!item) return;
  if (conversion !== undefined && conversion !== item.kept.conversion) {
    item.kept.conversion = String(conversion);
    // An exact figure was worked out by the old one.
    item.kept.own = item.kept.own.filter(({ value, over }) => !over || typeof value !== "number");
  }
  if (seen) item.kept.seen = seen.map(String);
  if (worn !== undefined) item.isWorn = Boolean(worn);
}

/**
 * Adds a piece of gear, or renames one.
 * @param {Schema} schema
 * @param {ActorState} state
 * @param {string} who
 * @param {StatChange} change
 */
async function nameGear(schema, { actor, flags }, who, { record, gear, name = gear }) {
  const piece = gear ? findGear(flags, record, gear) : undefined;
  if (gear && !piece) throw mistake(`${who} no longer carries "${gear}".`);
  if (!name || name === gear) return;
  const others = flags.gear.filter((each) => each !== piece).map((each) => each.name);
  const taken = await schema.match(name, [...others, ...itemsOf(actor).map(({ part }) => part.gear)]);
  if (taken) throw mistake(`${who} already carries "${taken}". Give this one another name.`);
  for (const timer of flags.timers) if (piece && timer.record === record && timer.gear === gear) timer.gear = name;
  if (piece) piece.name = name;
  else flags.gear.push({ record, name, values: {} });
}

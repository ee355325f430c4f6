// Edits from forms are written by the host, in turn with the cards, so that neither can undo the other.

import { valueAt, withEdits } from "../actors/edits.mjs";
import { findGear } from "../actors/flags.mjs";
import { requireHolder } from "../actors/holders.mjs";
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
    for (const state of states) await state.save();
  });
}

/**
 * @param {Schema} schema
 * @param {ActorState} state
 * @param {string} who
 * @param {StatChange} change
 * @returns {Promise<{path: string, text: string}[]>} The edited values that have changed since the user saw them.
 */
async function make(schema, state, who, { record, gear, name = gear, remove, edits }) {
  const { flags } = state;
  const item = gear ? findGear(flags, record, gear) : undefined;
  if (remove) {
    if (gear) flags.gear = flags.gear.filter((each) => each !== item);
    else flags.records = flags.records.filter((each) => each.record !== record);
    return [];
  }
  if (gear && !item) throw mistake(`${who} no longer carries "${gear}".`);
  if (name && name !== gear) {
    const others = flags.gear.filter((each) => each !== item).map((each) => each.name);
    const taken = await schema.match(name, others);
    if (taken) throw mistake(`${who} already carries "${taken}". Give this one another name.`);
    for (const timer of flags.timers) if (item && timer.record === record && timer.gear === gear) timer.gear = name;
    if (item) item.name = name;
    else flags.gear.push({ record, name, values: {} });
  }
  const part = { record, gear: name };
  const now = await state.values(part);
  await state.replace(part, withEdits(now, edits));
  return edits.flatMap(({ path, was, value }) => {
    const found = valueAt(now, path);
    if (sameValue(found, was) || sameValue(found, value)) return [];
    const text = `${who}'s ${label(path.join("."))} has just changed from ${spell(was)} to ${spell(found)}.`;
    return { path: path.join("."), text };
  });
}

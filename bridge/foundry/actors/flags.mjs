// Lists throughout: Foundry merges objects, on update and into an unlinked token, but replaces a list whole.

import { mistake } from "../notices.mjs";

const VERSION = 2;

/**
 * A copy of what the module keeps on an actor.
 * @param {Actor} actor
 * @returns {Table.ActorFlags}
 */
export function readFlags(actor) {
  const stored = actor.getFlag("housebook", "state");
  if (stored && stored.version > VERSION) {
    throw mistake("These stats were saved by a newer Housebook. Update the module to use them.");
  }
  // Version 1 had neither of the last two.
  /** @type {Partial<Table.ActorFlags>} */
  const { records = [], gear = [], receipts = [], timers = [], unsaved = [] } = structuredClone(stored) ?? {};
  return { version: VERSION, records, gear, receipts, timers, unsaved };
}

/** @param {Table.ActorFlags} flags */
export const flagsUpdate = (flags) => ({ "flags.housebook.state": flags });

/**
 * @param {Table.ActorFlags} flags
 * @param {string | null} record
 * @param {unknown} name
 */
export const findGear = (flags, record, name) =>
  flags.gear.find((item) => item.record === record && item.name === name);

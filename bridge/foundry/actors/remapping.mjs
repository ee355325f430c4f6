// When a field moves onto the character sheets or off them, the values that actors hold go with it.

import { saveJson } from "../settings.mjs";
import { statedValue } from "./fields.mjs";
import { everyHolder, requireHolder } from "./holders.mjs";
import { mappedFields, mapping } from "./mapping.mjs";
import { sheetValue } from "./sheets.mjs";
import { sameValue } from "./same-value.mjs";
import { ActorState } from "./state.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{holder: string, who: string, record: string, field: string, value: any, onSheet?: any}} Held */

/**
 * What a new mapping would put out of sight.
 * @param {Schema} schema
 * @param {Table.Mapping} next
 * @returns {Promise<{covered: Held[], leaving: Held[]}>} Values that a sheet's own would cover, and those that
 *   are only on a sheet which is no longer to be read.
 */
export async function displacedBy(schema, next) {
  const [covered, leaving] = /** @type {Held[][]} */ ([[], []]);
  const fields = new Set([...mapping().fields, ...next.fields].map(({ field }) => field));
  for (const { uuid: holder, actor, name: who } of everyHolder()) {
    const state = new ActorState(schema, actor);
    for (const record of schema.recordsMarked("actor", "target")) {
      for (const field of [...fields].filter((each) => schema.field(record, each))) {
        const wasMapped = mappedFields(actor).some((each) => each.field === field);
        const path = next.fields.find((each) => each.field === field)?.path;
        const onSheet = path && sheetValue(actor, path);
        if (wasMapped === (onSheet !== undefined)) continue;
        const value = await statedValue(schema, record, await state.values({ record }), field);
        if (value == null || sameValue(value, onSheet)) continue;
        (wasMapped ? leaving : covered).push({ holder, who, record, field, value, onSheet });
      }
    }
  }
  return { covered, leaving };
}

/**
 * @param {Schema} schema
 * @param {Table.Mapping} next
 * @param {Held[]} kept Each is to be what its actor has afterwards.
 */
export async function remap(schema, next, kept) {
  await saveJson("mapping", next);
  for (const [holder, values] of Map.groupBy(kept, (each) => each.holder)) {
    const state = new ActorState(schema, requireHolder(holder).actor);
    let changed = false;
    for (const { record, field, value } of values) {
      // An unlinked token may just have got it from its actor, and should go on following that.
      if (sameValue(await state.get({ record }, field), value)) continue;
      await state.set({ record }, field, value);
      changed = true;
    }
    if (changed) await state.save();
  }
}

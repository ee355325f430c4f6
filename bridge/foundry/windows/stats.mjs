import { withEdits, withGearEdits } from "../actors/edits.mjs";
import { mappedFields } from "../actors/mapping.mjs";
import { ActorState } from "../actors/state.mjs";
import { owns, requireToken } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { el, label } from "../common/dom.mjs";
import { GearList } from "./gear.mjs";
import { makeFromEntry } from "./makers.mjs";
import { prompt } from "./panel.mjs";
import { RecordForm } from "./record-form.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{record: string, form: RecordForm, opened: Protocol.Values}} Section */

const SEVERAL = "What you fill in goes to every token. An entry from the catalogue replaces all their stats.";

/**
 * @param {Schema} schema
 * @param {string[]} uuids
 */
export async function openStats(schema, uuids) {
  const tokens = uuids.map(requireToken);
  if (!tokens.length) throw mistake("Select one or more tokens first.");
  if (!uuids.every((uuid) => owns(game.user, uuid))) throw mistake("You can edit only tokens that you own.");
  const actors = [...new Map(tokens.map(({ actor }) => [actor.uuid, actor])).values()];
  const only = actors.length === 1 ? new ActorState(schema, actors[0]) : undefined;
  const sections = await Promise.all(
    schema.recordsMarked("actor", "target").map(async (record) => {
      const opened = (await only?.values({ record })) ?? {};
      return { record, opened, form: new RecordForm(schema, record, opened) };
    }),
  );
  const carried = only?.flags.gear ?? [];
  const gear = new GearList(schema, carried);
  await prompt({
    title: only ? `Stats: ${tokens[0].name}` : `Stats: ${actors.length} tokens`,
    content: [
      !only && el("p", { class: "hb-hint" }, SEVERAL),
      ...sections.map((section) => drawSection(schema, section, only?.actor, sections.length > 1)),
      gear.element,
    ],
    verb: "Save",
    submit: () => save(schema, actors, sections, { opened: carried, edited: gear.items }),
  });
}

/**
 * @param {Schema} schema
 * @param {Section} section
 * @param {Actor | undefined} actor
 * @param {boolean} titled
 */
function drawSection(schema, { record, form, opened }, actor, titled) {
  const onSheet = (actor ? mappedFields(actor) : []).filter(({ field }) => schema.field(record, field));
  const unused = Object.keys(opened).filter((name) => name !== "from" && !schema.field(record, name));
  return el(
    "div",
    {},
    titled && el("div", { class: "hb-caption" }, label(record)),
    form.element,
    onSheet.length > 0 &&
      el(
        "p",
        { class: "hb-hint" },
        `On the character sheet: ${onSheet.map(({ field }) => field).join(", ")}.`,
      ),
    unused.length > 0 &&
      el("p", { class: "hb-problem" }, `Kept, but no longer in the rules: ${unused.join(", ")}.`),
    form.toolButtons(actor),
  );
}

/**
 * Writes only what was edited, so a hit that landed while the window was open is not undone.
 * @param {Schema} schema
 * @param {Actor[]} actors
 * @param {Section[]} sections
 * @param {{opened: Table.ActorFlags["gear"], edited: Table.ActorFlags["gear"]}} gear
 */
async function save(schema, actors, sections, gear) {
  const made = new Map();
  for (const { record, form } of sections) {
    await form.check();
    if (!form.fresh) continue;
    const fresh = form.values.from
      ? makeFromEntry(schema, record, form.values, actors.length)
      : actors.map(() => form.values);
    made.set(record, await fresh);
    if (!made.get(record)) throw mistake("Nothing was saved.");
  }
  for (const [index, actor] of actors.entries()) {
    const state = new ActorState(schema, actor);
    for (const { record, form, opened } of sections) {
      const values =
        made.get(record)?.[index] ?? withEdits(await state.values({ record }), opened, form.values);
      await state.replace({ record }, values);
    }
    state.flags.gear = withGearEdits(state.flags.gear, gear.opened, gear.edited);
    await state.save();
  }
}

import { owns, requireToken } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { el, label } from "../common/dom.mjs";
import { GearList } from "./gear.mjs";
import { ItemList } from "./item-list.mjs";
import { prompt, unlessOpen } from "./panel.mjs";
import { RecordForm, saveChanges } from "./record-form.mjs";

const SEVERAL = "What you change goes to every token. Each keeps the rest.";

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {string[]} uuids
 */
export async function openStats(schema, uuids) {
  const tokens = uuids.map(requireToken);
  if (!tokens.length) throw mistake("Select one or more tokens first.");
  if (!uuids.every((uuid) => owns(game.user, uuid))) throw mistake("You can edit only tokens that you own.");
  const holders = [...new Map(tokens.map(({ actor, uuid }) => [actor.uuid, String(uuid)])).values()];
  const records = schema.recordsMarked("actor", "target");
  const forms = records.map((record) => new RecordForm(schema, holders, { record }));
  const gear = new GearList(schema, holders);
  const items = holders.length === 1 ? new ItemList(schema, holders[0]) : undefined;
  const sections = forms.map((form, index) =>
    el(
      "div",
      {},
      forms.length > 1 && el("div", { class: "hb-caption" }, label(records[index])),
      form.element,
      form.toolButtons(),
    ),
  );
  const read = async () => {
    gear.draw();
    await Promise.all([...forms.map((form) => form.read()), items?.draw()]);
  };
  const submit = async () => {
    const changes = gear.removals();
    for (const form of forms) changes.push(...(await form.changes()));
    await saveChanges(changes, forms);
  };
  const title = holders.length > 1 ? `Stats: ${holders.length} tokens` : `Stats: ${tokens[0].name}`;
  const hint = holders.length > 1 && el("p", { class: "hb-hint" }, SEVERAL);
  const content = [hint, ...sections, items?.element, gear.element];
  await unlessOpen(["stats", holders], () => prompt({ title, content, verb: "Save", submit, read }));
}

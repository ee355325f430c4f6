import { withEdits } from "../actors/edits.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { ask } from "../link/relay.mjs";
import { loadSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { el, label } from "../common/dom.mjs";
import { SlotForm } from "../common/form.mjs";
import { inLabels } from "../common/problems.mjs";
import { prompt } from "./panel.mjs";
import { requireReadable } from "./record-form.mjs";

/**
 * Applies, undoes or discards a card, asking the GM for as long as the host has something to show.
 * @param {"apply" | "undo" | "discard"} service
 * @param {string} card
 * @param {{edit?: boolean}} [how]
 */
export async function settle(service, card, how = {}) {
  /** @type {Table.Decision} */
  let decision = { seen: [], values: [] };
  /** @type {Table.Concern[] | null} */
  let concerns = await ask(service, { card, ...how });
  while (concerns) {
    const seen = concerns;
    const schema = await loadSchema();
    const parts = seen.map((concern) => concernPart(schema, concern, decision.values));
    concerns = await prompt({
      title: `${label(service)} changes`,
      content: parts.map(({ element }) => element),
      verb: label(service),
      checksItself: true,
      async submit() {
        decision = { seen, values: (await Promise.all(parts.map(({ read }) => read()))).flat() };
        return ask(service, { card, ...how, decision });
      },
    });
  }
}

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Table.Concern} concern
 * @param {Table.Decision["values"]} earlier What the GM typed before being asked again.
 */
function concernPart(schema, { text, lines, boxes }, earlier) {
  const slots = boxes.map(({ slot, caption }, index) => ({
    ...slot,
    name: String(index),
    title: caption,
    required: true,
    default: undefined,
  }));
  const shown = boxes.map((box) => (earlier.find(({ id }) => id === box.id) ?? box).value);
  const form = new SlotForm({ schema, slots, values: Object.fromEntries(shown.entries()) });
  const list = lines.map((line) => el("li", {}, line));
  const element = el(
    "div",
    { class: "hb-concern" },
    el("p", {}, text),
    list.length > 0 && el("ul", {}, list),
    boxes.length > 0 && form.element,
  );

  /** The boxes that the GM has changed. */
  async function read() {
    const faulty = /** @type {HTMLInputElement | null} */ (form.element.querySelector(":invalid"));
    if (faulty) throw mistake(`${faulty.labels?.[0].textContent}: ${faulty.validationMessage}`);
    const changed = [];
    for (const [index, { id, caption, record, path, slot, value: offered }] of boxes.entries()) {
      const value = form.entered[index] ?? null;
      if (value === null && !slot.type.optional) throw mistake(`${caption} needs a value.`);
      if (sameValue(value, offered)) continue;
      await requireReadable(record, withEdits({}, [{ path: path.split("."), value }])).catch((error) => {
        throw mistake(`${caption}: ${inLabels(form.element, error)}`);
      });
      changed.push({ id, value });
    }
    return changed;
  }
  return { element, read };
}

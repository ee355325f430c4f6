import { sameValue } from "../actors/same-value.mjs";
import { ask } from "../link/relay.mjs";
import { loadSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { el, label } from "../common/dom.mjs";
import { SlotForm } from "../common/form.mjs";
import { prompt } from "./panel.mjs";

/**
 * Applies or undoes a card, asking the GM for as long as the host has something to show.
 * @param {"apply" | "undo"} service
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
        decision = { seen, values: parts.flatMap(({ read }) => read()) };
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
  function read() {
    const faulty = /** @type {HTMLInputElement | null} */ (form.element.querySelector(":invalid"));
    if (faulty) throw mistake(`${faulty.labels?.[0].textContent}: ${faulty.validationMessage}`);
    return boxes.flatMap(({ id, caption, slot, value: offered }, index) => {
      const value = form.entered[index] ?? null;
      if (value === null && !slot.type.optional) throw mistake(`${caption} needs a value.`);
      return sameValue(value, offered) ? [] : [{ id, value }];
    });
  }
  return { element, read };
}

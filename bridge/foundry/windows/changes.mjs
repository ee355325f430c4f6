import { ask } from "../link/relay.mjs";
import { loadSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { isStale } from "../play/changes.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { SlotForm } from "../common/form.mjs";
import { prompt } from "./panel.mjs";

const REASONS = {
  edit: "Change what you like before it is applied.",
  stale:
    "These values have changed since the card was made. The boxes hold the same change made to today's values, " +
    "with no rule run on them.",
  order: "An earlier card for this token is still waiting. Apply or discard that one first, or go ahead.",
  partial: "A token on this card has been deleted, or no longer remembers it. Only these changes can be made.",
};

/**
 * Applies or undoes a card, asking the GM for as long as the host has a doubt.
 * @param {"apply" | "undo"} service
 * @param {string} card
 * @param {{edit?: boolean}} [how]
 */
export async function settle(service, card, how = {}) {
  /** @type {Table.Doubt | null} */
  let doubt = await ask(service, { card, ...how });
  while (doubt) doubt = await decide(service, card, doubt);
}

/**
 * @param {"apply" | "undo"} service
 * @param {string} card
 * @param {Table.Doubt} doubt
 */
async function decide(service, card, { reason, rows }) {
  const slots = rows.flatMap((row, index) =>
    isEditable(row) && row.slot ? [slotFor(row, row.slot, index)] : [],
  );
  const values = Object.fromEntries(rows.map((row, index) => [index, proposal(row)]));
  const form = new SlotForm({ schema: await loadSchema(), slots, values });
  const decision = () => rows.map((row, index) => ({ now: row.now, to: chosen(row, form.entered[index]) }));
  const submit = async () => {
    const faulty = /** @type {HTMLInputElement | null} */ (form.element.querySelector(":invalid"));
    if (faulty) throw mistake(`${faulty.labels?.[0].textContent}: ${faulty.validationMessage}`);
    return ask(service, { card, decision: decision() });
  };
  const again = () => ask("again", { card }).then(() => null);
  // Two hits added together may cross a limit that neither did, and only the rules know what follows.
  const buttons =
    service === "apply" && reason === "stale"
      ? { verb: "Resolve again, same dice", submit: again, others: { "Apply these": submit } }
      : { verb: label(service), submit };
  return prompt({
    ...buttons,
    checksItself: true,
    title: `${label(service)} changes`,
    content: [
      el("p", { class: "hb-hint" }, REASONS[reason]),
      form.element,
      ...rows
        .filter((row) => !isEditable(row))
        .map((row) => el("p", {}, `${caption(row)} → ${spell(row.after)}`)),
    ],
  });
}

/** @param {Table.Row} row */
const isEditable = ({ slot }) => Boolean(slot) && slot?.type.kind !== "record";

/** @param {Table.Row} row */
function caption(row) {
  const history = isStale(row) ? `was ${spell(row.before)}, now ${spell(row.now)}` : `now ${spell(row.now)}`;
  return `${row.who}: ${label(row.path)} (${history})`;
}

/**
 * @param {Table.Row} row
 * @param {Protocol.Slot} slot
 * @param {number} index
 */
function slotFor(row, slot, index) {
  return { ...slot, name: String(index), title: caption(row), required: true, default: undefined };
}

/**
 * @param {Table.Row} row
 * @returns {any} Undefined for a fraction that has gone stale, which the GM has to work out.
 */
function proposal(row) {
  if (!isStale(row)) return row.after;
  const figures = [row.before, row.after, row.now].map((value) => String(value).replaceAll(",", ""));
  const [before, after, now] = figures.map(Number);
  if (figures.every((figure) => /^[+-]?\d+$/.test(figure))) return now + after - before;
  return row.slot?.type.kind === "number" ? undefined : row.after;
}

/**
 * @param {Table.Row} row
 * @param {any} value
 */
function chosen(row, value) {
  if (value === undefined && !row.slot?.type.optional) throw mistake(`${caption(row)} needs a value.`);
  return value ?? null;
}

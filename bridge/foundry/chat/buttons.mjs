import { owns } from "../actors/tokens.mjs";
import { loadSchema } from "../link/rules.mjs";
import { notify, reporting } from "../notices.mjs";
import { uuidOf } from "../selection.mjs";
import { el } from "../common/dom.mjs";
import { placeOrder } from "../windows/action.mjs";
import { settle } from "../windows/changes.mjs";
import { pressable } from "../windows/panel.mjs";
import { currentMode } from "./audience.mjs";
import { requireCard } from "./cards.mjs";

const STATES = {
  nothing: "",
  waiting: "Waiting for the GM",
  applied: "Applied",
  undone: "Undone",
  discarded: "Discarded",
};

/**
 * @param {string} id
 * @param {Table.Card} card
 */
export function stateBar(id, { state, parties }) {
  if (state === "nothing" && !(game.user.isGM && parties.length)) return null;
  const open = state === "waiting" || state === "undone";
  const buttons = [
    open && busyButton("Apply", () => settle("apply", id), "hb-main"),
    open && busyButton("Edit", () => settle("apply", id, { edit: true })),
    state === "nothing" && busyButton("Resolve again", () => checkAgain(id)),
    (open || state === "nothing") && busyButton("Discard", () => settle("discard", id)),
    state === "applied" && busyButton("Undo", () => settle("undo", id)),
  ];
  const caption =
    !(game.user.isGM && ["waiting", "nothing"].includes(state)) &&
    el("span", { class: "hb-state" }, STATES[state]);
  return el("div", { class: "hb-buttons" }, caption, game.user.isGM && buttons);
}

/** @param {string} id */
async function checkAgain(id) {
  await settle("apply", id);
  if (requireCard(id).state === "nothing") notify("info", "The card still makes no changes.");
}

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {Table.Offer[]} offers
 */
export function offerButtons(id, card, offers) {
  if (!offers.length || card.state === "discarded" || !card.parties.some(({ token }) => owns(game.user, token)))
    return null;
  const buttons = offers.map((offer) => {
    const element = busyButton(offer.label, () => followUp(id, card, offer));
    element.disabled = card.taken.includes(offer.index);
    return element;
  });
  return el("div", { class: "hb-buttons hb-offers" }, buttons);
}

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {Table.Offer} offer
 */
async function followUp(id, card, { index, action, given }) {
  const order = {
    id: foundry.utils.randomID(),
    action,
    actor: null,
    targets: [...game.user.targets].map(uuidOf),
    inputs: {},
    dice: {},
    options: {},
    mode: card.mode === "public" ? currentMode() : card.mode,
    followUp: { card: id, index },
  };
  await placeOrder(await loadSchema(), order, { dialog: true, given });
}

/**
 * @param {string} text
 * @param {() => Promise<unknown>} work
 * @param {string} [style]
 */
function busyButton(text, work, style) {
  const press = async () => {
    element.disabled = true;
    await reporting(work)();
    element.disabled = false;
  };
  const element = pressable(text, press, { class: style });
  return element;
}

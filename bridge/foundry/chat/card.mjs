// Draws a card for whoever is looking at it.

import { owns, receiptOn, trueName } from "../actors/tokens.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { offerButtons, stateBar } from "./buttons.mjs";
import { cardIn } from "./cards.mjs";
import { gmPart } from "./gm-part.mjs";
import { changeList, chip, factTiles, rollList, said } from "./pieces.mjs";

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function drawCard(message, html) {
  const [card, id] = [cardIn(message), message.id];
  if (!card || !id || !message.isContentVisible) return;
  const [face, line] = [el("div"), el("summary", { class: "hb-brief" }, label(card.action))];
  const show = (/** @type {Table.Summary} */ summary) => {
    face.replaceChildren(summaryPart(id, card, summary));
    line.replaceChildren(inOneLine(card, summary));
  };
  if (card.summary) show(card.summary);
  const rest = game.user.isGM ? gmPart(id, card, show) : ownChanges(card);
  const bar = (game.user.isGM || !waitsOnlyForHidden(card)) && stateBar(id, card);
  const whole = [face, rest, bar].flat();
  const shown = card.brief ? el("details", { open: Boolean(card.summary?.offers.length) }, line, whole) : whole;
  html.querySelector(".message-content")?.replaceChildren(el("div", { class: "hb-card", "data-state": card.state }, shown));
}

/**
 * The first result, and whatever the rules had to say.
 * @param {Table.Card} card
 * @param {Table.Summary} summary
 */
function inOneLine({ action, state }, { actor, results, targets, messages }) {
  const [who] = [targets, actor ?? []].flat();
  const [first] = [...results, ...targets.flatMap((target) => target.results)];
  const what = first ? [`${label(first.name)} `, el("b", {}, spell(first.value))] : label(action);
  const note = state !== "applied" && state !== "nothing" && el("small", {}, ` (${state})`);
  return el("span", {}, who && `${nameFor(who)}: `, what, note, messages.map(said));
}

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {Table.Summary} summary
 */
function summaryPart(id, card, { actor, choices, results, targets, rolls, messages, reasons, offers }) {
  const names = targets.map(nameFor);
  // The message's header names the actor as players know it, and a blind card's names nobody.
  const unnamed = game.user.isGM && actor && (!card.summary || trueName(actor) !== actor.name);
  const why =
    !game.user.isGM &&
    reasons.length > 0 &&
    el(
      "ul",
      { class: "hb-reasons" },
      reasons.map((text) => el("li", {}, text)),
    );
  return el(
    "div",
    { class: "hb-summary" },
    unnamed && el("div", { class: "hb-name" }, nameFor(actor), alias(actor)),
    el("div", { class: "hb-title" }, el("b", {}, label(card.action)), " ", choices.map(chip)),
    results.length > 0 && factTiles(results),
    targets.map((target) =>
      el(
        "div",
        { class: "hb-target" },
        el("div", { class: "hb-name" }, nameFor(target), isLeftOff(card, target) ? unseen() : alias(target)),
        factTiles(target.results),
      ),
    ),
    messages.map(said),
    rollList(rolls, names),
    why && el("details", {}, el("summary", {}, "Why"), why),
    offerButtons(id, card, offers),
  );
}

/** @param {Table.Named} who */
const nameFor = (who) => (game.user.isGM ? trueName(who) : who.name);

/**
 * Ties the GM's name for a token to the one in the rules' messages.
 * @param {Table.Named} who
 */
const alias = (who) => nameFor(who) !== who.name && el("small", {}, ` (${who.name})`);

/**
 * @param {Table.Card} card
 * @param {{token: string}} party
 */
const isLeftOff = ({ summary }, { token }) =>
  summary !== null && ![summary.actor, ...summary.targets].some((named) => named?.token === token);

/**
 * That a card has something to apply would tell players of a target that they cannot see.
 * @param {Table.Card} card
 */
function waitsOnlyForHidden(card) {
  const changed = card.parties.filter(({ input }) => card.changed.includes(input));
  return card.state !== "discarded" && changed.length > 0 && changed.every((party) => isLeftOff(card, party));
}

const unseen = () => el("small", {}, " (not on the players' card)");

/**
 * What the card did to this player's own tokens, from the receipts on their actors.
 * @param {Table.Card} card
 */
function ownChanges(card) {
  return card.parties
    .filter(({ token }) => card.state === "applied" && owns(game.user, token))
    .map((party) => changeList(party, receiptOn(party.token, card.key)?.changes ?? []));
}

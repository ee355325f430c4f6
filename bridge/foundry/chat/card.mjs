// Draws a card for whoever is looking at it.

import { findToken, owns } from "../actors/tokens.mjs";
import { el, label, spell } from "../shared/dom.mjs";
import { offerButtons, stateBar } from "./buttons.mjs";
import { cardIn } from "./cards.mjs";
import { gmPart } from "./gm-part.mjs";
import { changeList, factTiles, rollList } from "./pieces.mjs";

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function drawCard(message, html) {
  const [card, id] = [cardIn(message), message.id];
  if (!card || !id || !message.isContentVisible) return;
  const face = el("div");
  const show = (/** @type {Table.Summary} */ summary) => face.replaceChildren(summaryPart(id, card, summary));
  if (card.summary) show(card.summary);
  const rest = game.user.isGM ? gmPart(id, card, show) : ownChanges(card);
  const element = el("div", { class: "hb-card", "data-state": card.state }, face, rest, stateBar(id, card));
  html.querySelector(".message-content")?.replaceChildren(element);
}

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {Table.Summary} summary
 */
function summaryPart(id, card, { choices, results, targets, rolls, messages, reasons, offers }) {
  const names = targets.map(({ name }) => name);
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
    el("div", { class: "hb-title" }, el("b", {}, label(card.action)), " ", choices.map(chip)),
    results.length > 0 && factTiles(results),
    targets.map(({ name, results }) =>
      el("div", { class: "hb-target" }, el("div", { class: "hb-name" }, name), factTiles(results)),
    ),
    messages.map((text) => el("p", { class: "hb-said" }, text)),
    rollList(rolls, names),
    why && el("details", {}, el("summary", {}, "Why"), why),
    offerButtons(id, card, offers),
  );
}

/** @param {Table.Fact} choice */
function chip({ name, value }) {
  const speaksForItself = typeof value === "string" && !/^\d/.test(value);
  const text = speaksForItself
    ? spell(value)
    : value === true
      ? spell(name)
      : `${spell(name)} ${spell(value)}`;
  return el("span", { class: "hb-chip", title: label(name) }, text);
}

/**
 * What the card did to this player's own tokens, from the receipts on their actors.
 * @param {Table.Card} card
 */
function ownChanges(card) {
  return card.parties
    .filter(({ token }) => card.state === "applied" && owns(game.user, token))
    .map(({ input, token: uuid, gear }) => {
      const token = findToken(uuid);
      const receipt = token?.actor
        .getFlag("housebook", "state")
        ?.receipts?.find(({ key }) => key === card.key);
      const changes = receipt?.changes.filter((change) => change.input === input) ?? [];
      return changeList(gear ?? token?.name ?? "", changes);
    });
}

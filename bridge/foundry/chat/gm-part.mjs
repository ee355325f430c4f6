// The GM's half of a card, fetched from the journal each time it is drawn.

import { receiptOn, trueName } from "../actors/tokens.mjs";
import { ask } from "../link/relay.mjs";
import { loadSchema } from "../link/rules.mjs";
import { onStatus } from "../link/status.mjs";
import { changesOf } from "../play/changes.mjs";
import { partiesOf } from "../play/request.mjs";
import { inputMarked } from "../selection.mjs";
import { accountView } from "../common/account.mjs";
import { el, spell } from "../common/dom.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { offerButtons } from "./buttons.mjs";
import { changeList, chip, factTiles, rollList, said } from "./pieces.mjs";
import { wholeSummary, withheld } from "./summary.mjs";

const AWAY = "The rest appears once the bridge is connected.";
const NEAR_THE_END = 20;

/** @type {Set<() => unknown>} */
const waitingForBridge = new Set();

onStatus(({ state }) => {
  if (state !== "connected" && state !== "broken-rules") return;
  for (const retry of [...waitingForBridge]) if (waitingForBridge.delete(retry)) retry();
});

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {(summary: Table.Summary) => void} showSummary For a card that carries none, or an abridged one.
 */
export function gmPart(id, card, showSummary) {
  const part = el("div", { class: "hb-gm" });
  async function fill() {
    try {
      /** @type {Table.Resolved} */
      const entry = await ask("entry", { card: id });
      const schema = await loadSchema();
      const summary = wholeSummary(schema.action(card.action), card, entry);
      keepingEndInView(part, () => {
        if (summary !== card.summary) showSummary(summary);
        part.replaceChildren(details(schema, id, card, entry, summary));
        // A card that is drawn as one line must not hide what the rules tell the GM.
        if (part.querySelector(".hb-said, .hb-offers")) part.closest("details")?.setAttribute("open", "");
      });
    } catch (error) {
      part.replaceChildren(excuse(error));
      if (game.messages.get(id)) waitingForBridge.add(fill);
    }
  }
  fill();
  return part;
}

/** @param {unknown} error */
function excuse(error) {
  const away = error instanceof BridgeError && error.code === "no-bridge";
  return el("p", { class: "hb-hint" }, away ? AWAY : explain(error));
}

/**
 * Most cards are never unfolded, so the account is fetched only then.
 * @param {string} id
 * @param {string[]} targets
 */
function stepsFold(id, targets) {
  const body = el("div");
  const fold = el("details", { ontoggle: fill }, el("summary", {}, "Steps"), body);
  async function fill() {
    if (!fold.open || body.querySelector(".hb-account")) return;
    try {
      body.replaceChildren(accountView(await ask("account", { card: id }), targets));
    } catch (error) {
      body.replaceChildren(excuse(error));
      waitingForBridge.add(fill);
    }
  }
  return fold;
}

/**
 * The chat has already scrolled to the card, so growing would push Apply out of sight.
 * @param {HTMLElement} part
 * @param {() => void} grow
 */
function keepingEndInView(part, grow) {
  let log = part.parentElement;
  while (log && !/auto|scroll/.test(getComputedStyle(log).overflowY)) log = log.parentElement;
  const atEnd = log && log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
  grow();
  if (log && atEnd) log.scrollTop = log.scrollHeight;
}

/**
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {string} id
 * @param {Table.Card} card
 * @param {Table.Resolved} entry
 * @param {Table.Summary} summary
 */
function details(schema, id, card, { request, record }, summary) {
  const action = schema.action(card.action);
  const { choices, results, rolls, messages, offers } = withheld(action, card, { request, record }, summary);
  const names = partiesOf(card, inputMarked(action, "target")).map(trueName);
  const several = names.length > 1;
  return el(
    "div",
    {},
    el("div", { class: "hb-caption" }, "For the GM"),
    lackOfStats(card, action, request),
    el("div", { class: "hb-title" }, choices.map(chip)),
    results.map(
      (facts, index) =>
        facts.length > 0 &&
        el("div", {}, several && el("div", { class: "hb-name" }, names[index]), factTiles(facts)),
    ),
    messages.map(said),
    rollList(rolls, names),
    changesByParty(card, record),
    stepsFold(id, names),
    offerButtons(id, card, offers),
  );
}

/**
 * Rules that have a default for everything resolve without complaint, and without the actor's bonuses.
 * @param {Table.Card} card
 * @param {Protocol.Action} action
 * @param {Protocol.Request} request
 */
function lackOfStats(card, action, { inputs }) {
  const slot = inputMarked(action, "actor");
  if (!slot || card.followUp) return null;
  if (Object.keys(inputs[slot.name] ?? {}).some((name) => name !== "name")) return null;
  const [actor] = partiesOf(card, slot);
  const cause = actor ? `${trueName(actor)} has no stats` : "No token was selected";
  return el("p", { class: "hb-problem" }, `${cause}, so the rules' default ${spell(slot.name)} was used.`);
}

/**
 * Once applied, the changes that were really made, which the GM may have edited.
 * @param {Table.Card} card
 * @param {Protocol.Outcome} record
 */
function changesByParty(card, record) {
  return card.parties.map((party) =>
    changeList(party, receiptOn(party.token, card.key)?.changes ?? changesOf(card, record)),
  );
}

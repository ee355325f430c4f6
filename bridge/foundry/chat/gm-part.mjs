// The GM's half of a card, fetched from the journal each time it is drawn.

import { findToken } from "../actors/tokens.mjs";
import { ask } from "../link/relay.mjs";
import { loadSchema } from "../link/rules.mjs";
import { onStatus } from "../link/status.mjs";
import { changesOf } from "../play/changes.mjs";
import { el, label, spell } from "../shared/dom.mjs";
import { BridgeError, explain } from "../shared/error.mjs";
import { offerButtons } from "./buttons.mjs";
import { changeList, placedLabel, rollList } from "./pieces.mjs";
import { offersIn, summarize, wasTyped } from "./summary.mjs";

/** @type {Record<string, string>} */
const SIGNS = { set: "=", add: "+", subtract: "−", multiply: "×", divide: "÷", at_least: "≥", at_most: "≤" };

/** @type {Set<() => unknown>} */
const waitingForBridge = new Set();

onStatus(({ state }) => {
  if (state !== "connected" && state !== "broken-rules") return;
  for (const retry of [...waitingForBridge]) if (waitingForBridge.delete(retry)) retry();
});

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {(summary: Table.Summary) => void} showSummary For a blind card, which carries none.
 */
export function gmPart(id, card, showSummary) {
  const part = el("div", { class: "hb-gm" });
  async function fill() {
    try {
      /** @type {Table.Resolved} */
      const entry = await ask("entry", { card: id });
      const summary = card.summary ?? summarize((await loadSchema()).action(card.action), card, entry);
      if (!card.summary) showSummary(summary);
      part.replaceChildren(details(id, card, entry, summary));
    } catch (error) {
      const away = error instanceof BridgeError && error.code === "no-bridge";
      part.replaceChildren(
        el(
          "p",
          { class: "hb-hint" },
          away ? "The rest appears once the bridge is connected." : explain(error),
        ),
      );
      waitingForBridge.add(fill);
    }
  }
  fill();
  return part;
}

/**
 * @param {string} id
 * @param {Table.Card} card
 * @param {Table.Resolved} entry
 * @param {Table.Summary} summary
 */
function details(id, card, { request, record }, summary) {
  const names = card.parties.filter(({ input }) => input.includes("@")).map(nameOf);
  const secret = record.rolls.filter((roll) => !summary.rolls.some(({ name }) => name === roll.name));
  return el(
    "div",
    {},
    el("div", { class: "hb-caption" }, "For the GM"),
    record.messages.filter(({ to }) => to === "gm").map(({ text }) => el("p", { class: "hb-said" }, text)),
    rollList(
      secret.map((roll) => ({ ...roll, typed: wasTyped(roll, request) })),
      names,
    ),
    changesByParty(card, record),
    el("details", {}, el("summary", {}, "Steps"), stepList(record, names)),
    offerButtons(id, card, offersIn(record, "gm")),
  );
}

/** @param {Table.Party} party */
const nameOf = ({ gear, token }) => gear ?? findToken(token)?.name ?? "A deleted token";

/**
 * Once applied, the changes that were really made, which the GM may have edited.
 * @param {Table.Card} card
 * @param {Protocol.Outcome} record
 */
function changesByParty(card, record) {
  return card.parties.map((party) => {
    const receipts = findToken(party.token)?.actor.getFlag("housebook", "state")?.receipts;
    const changes = receipts?.find(({ key }) => key === card.key)?.changes ?? changesOf(card, record);
    return changeList(
      nameOf(party),
      changes.filter(({ input }) => input === party.input),
    );
  });
}

/**
 * Each value that rules worked on, with those rules beneath it. The other figures follow.
 * @param {Protocol.Outcome} record
 * @param {string[]} targets
 */
function stepList({ trace, facts, changes }, targets) {
  const byFact = Map.groupBy(
    trace.filter(({ fact }) => fact),
    ({ fact }) => fact ?? "",
  );
  const ending = (/** @type {string} */ name) =>
    facts[name] ?? changes.find(({ path }) => path === name)?.after;
  const others = Object.keys(facts).filter((name) => !byFact.has(name) && isFigure(facts[name]));
  const figures = others.map((name) => `${placedLabel(name, targets)} ${spell(facts[name])}`).join(" · ");
  const group = (/** @type {string} */ name) =>
    el(
      "li",
      { "data-fact": name },
      el(
        "div",
        { class: "hb-line" },
        placedLabel(name, targets),
        " ",
        ending(name) !== undefined && el("b", {}, spell(ending(name))),
      ),
      byFact.get(name)?.map(step),
    );
  return el(
    "ul",
    { class: "hb-steps" },
    [...byFact.keys()].map(group),
    el("li", { class: "hb-hint" }, figures),
  );
}

/** @param {unknown} value */
const isFigure = (value) => Boolean(value) && typeof value !== "object" && typeof value !== "boolean";

/** @param {Protocol.Step} step */
function step({ effect, value, text, rule, file, line, source }) {
  const title = [`${rule}, ${file} line ${line}`, source].filter(Boolean).join("\n");
  return el(
    "div",
    { class: "hb-step", title },
    el("code", {}, `${SIGNS[effect]} ${spell(value)}`),
    " ",
    text || label(rule),
  );
}

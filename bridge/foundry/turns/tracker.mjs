// Foundry's tracker, in every browser: its own buttons are led to the host, and its rows gain a line.

import { ask } from "../link/relay.mjs";
import { loadSchema } from "../link/rules.mjs";
import { notify, reporting } from "../notices.mjs";
import { pressable } from "../windows/panel.mjs";
import { el } from "../common/dom.mjs";
import { openForecast } from "./forecast.mjs";
import { isLed, isLookingBack, placeIn, roundOf, runsTurns, turnInHand } from "./log.mjs";
import { rowsOf } from "./rows.mjs";

const ROLLED_FOR_YOU = "Housebook rolls initiative as each round begins, and for whoever joins later.";
const LOOKING_BACK = "A later round has been played. Go forward to it, or undo its cards to play from here.";

/** Whether the rules in play declare turns. */
let hasTurns = false;

/** @param {Table.Status} status */
export async function noteRules({ digest }) {
  // A failure needs no notice: the status changes again once the bridge is back.
  const schema = digest ? await loadSchema().catch(() => null) : null;
  if (!schema || hasTurns === Boolean(schema.description.turns)) return;
  hasTurns = !hasTurns;
  ui.combat?.render();
}

const order = reporting(
  /**
   * @param {Combat} combat
   * @param {string} command
   * @param {{id?: string, seen?: Tracker.Place}} more
   */
  async (combat, command, more) => {
    const reply = await ask("tracker", { combat: combat.uuid, command, ...more });
    if (reply) notify("info", reply);
  },
);

/** Extends whatever class the game system has put there. With the setting off, that behaves as before. */
export function extendCombat() {
  class RuledCombat extends CONFIG.Combat.documentClass {
    /** @override */
    async nextTurn(/** @type {[]} */ ...rest) {
      if (isLookingBack(this)) return this.nextRound();
      if (!isLed(this)) return super.nextTurn(...rest);
      await order(this, "next", { seen: placeIn(this) });
      return this;
    }

    /** @override */
    async previousTurn(/** @type {[]} */ ...rest) {
      if (isLookingBack(this)) return this.previousRound();
      if (!isLed(this)) return super.previousTurn(...rest);
      await order(this, "previous", { seen: placeIn(this) });
      return this;
    }

    /** @override */
    async rollInitiative(/** @type {Parameters<Combat["rollInitiative"]>} */ ...rest) {
      if (!runsTurns() || !hasTurns) return super.rollInitiative(...rest);
      notify("info", ROLLED_FOR_YOU);
      return this;
    }
  }
  CONFIG.Combat.documentClass = /** @type {typeof Combat} */ (RuledCombat);
}

/**
 * Foundry may draw only some parts anew, so what was added before is taken out first.
 * @param {Combat | null} combat
 * @param {HTMLElement} html
 */
export function drawTracker(combat, html) {
  for (const old of html.querySelectorAll(".hb-tracker")) old.remove();
  if (!combat) return;
  const header = html.querySelector(".combat-tracker-header") ?? html;
  if (game.user.isGM && hasTurns)
    header.append(pressable("Who wins?", () => openForecast(combat), { class: "hb-tracker" }));
  if (!isLed(combat)) return;
  if (isLookingBack(combat)) return header.append(el("div", { class: "hb-tracker" }, LOOKING_BACK));
  for (const row of html.querySelectorAll("li[data-combatant-id]")) {
    const id = row.getAttribute("data-combatant-id") ?? "";
    const { text, isProblem } = rowsOf(combat).find((each) => each.id === id) ?? {};
    const figure = text && el("span", { class: isProblem ? "hb-left hb-problem" : "hb-left" }, text);
    const line = el("div", { class: "hb-tracker" }, figure, game.user.isGM && controls(combat, id));
    if (line.hasChildNodes()) (row.querySelector(".token-name") ?? row).append(line);
  }
}

/**
 * @param {Combat} combat
 * @param {string} id
 */
function controls(combat, id) {
  const round = roundOf(combat);
  /** @type {(text: string, title: string, command: string, seen?: Tracker.Place) => HTMLElement} */
  const control = (text, title, command, seen) => pressable(text, () => order(combat, command, { id, seen }), { title });
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  return el(
    "span",
    // A click on the row itself selects its token, and a double click opens its sheet.
    { class: "hb-controls", onclick: stop, ondblclick: stop },
    turnInHand(round)?.id === id
      ? control("Pass", "Spend this turn on nothing", "pass", placeIn(combat))
      : control("Go now", "Take a turn now, whatever the order", "give"),
    control("+1", "Add one to what is left", "add"),
    round?.sittingOut.includes(id)
      ? control("Rejoin", "Take turns again", "sitOut")
      : control("Sit out", "Take no more turns this round", "sitOut"),
  );
}

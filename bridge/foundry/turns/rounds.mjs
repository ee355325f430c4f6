// The pack's opening and closing actions. They are cards, so that an Undo reaches through them like any other.

import { findToken } from "../actors/tokens.mjs";
import { findCard, postCard, requireCard } from "../chat/cards.mjs";
import { notify } from "../notices.mjs";
import { applyCard, undoCard } from "../play/apply.mjs";
import { cardName } from "../play/concerns.mjs";
import { findEntry, resolveEntry } from "../play/journal.mjs";
import { inCardsTurn } from "../play/queue.mjs";
import { buildRequest } from "../play/request.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { isMarked } from "../common/schema.mjs";
import { isLed, isToken, saveLog } from "./log.mjs";
import { askWhoIsNext, changeFigure, isUnseen, seatsIn } from "./seats.mjs";

/** @typedef {import("./seats.mjs").Fight} Fight */
/** @typedef {import("./seats.mjs").Seat} Seat */

/**
 * @param {Tracker.Round} round
 * @param {string} id
 */
const openingKey = (round, id) => `opening-${round.key}-${id}`;

/**
 * Begins a round for those who have not begun it: everyone at first, and later whoever joins.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 * @returns {Promise<Protocol.NextTurn["combatants"]>} Those whose stats would not do. They are tried again.
 */
export async function openRound(fight, round) {
  const { combat, rules, log } = fight;
  const fresh = seatsIn(combat).filter(({ id }) => !round.opened.some((each) => each.id === id));
  if (!fresh.length) return [];
  const { opened, combatants } = await askWhoIsNext(fight, round, fresh);
  const ready = fresh.filter((_, index) => !combatants[index].problem);
  const newcomers = ready.filter(({ id }) => !log.joined.some((each) => each.id === id));
  log.joined.push(...newcomers.map(({ id, token }) => ({ id, token: token.uuid })));
  await saveLog(combat, log);
  for (const seat of ready) {
    const seed = opened.find(({ id }) => id === seat.id)?.record.seed;
    const key = openingKey(round, seat.id);
    const mode = isUnseen(seat) ? "blind" : "public";
    if (seed !== undefined) await runOn(fight, rules.opened_by, seat.token.uuid, { key, seed, mode });
  }
  // Asked afresh, since a card that was begun under another host keeps its dice.
  const figures = ready.length ? (await askWhoIsNext(fight, round)).combatants : [];
  for (const seat of ready) {
    const { standing, initiative: rolled = null } = figures.find(({ id }) => id === seat.id) ?? {};
    const initiative = standing && isInitiativeOpen(fight, seat) ? rolled : null;
    if (seat.combatant.initiative !== initiative) await seat.combatant.update({ initiative });
    round.opened.push({ id: seat.id, initiative });
  }
  await saveLog(combat, log);
  return combatants.filter(({ problem }) => problem);
}

/**
 * Everyone reads the tracker's column, so it must not show a foe's figure that its card keeps back.
 * @param {Fight} fight
 * @param {Seat} seat
 */
function isInitiativeOpen({ schema, rules }, { token }) {
  const { facts, rolls } = schema.action(rules.opened_by.action);
  const sources = [...rolls, ...facts.filter(({ name }) => name === rules.initiative || name === "initiative")];
  return token.actor.hasPlayerOwner || !sources.some((each) => isMarked(each, "secret"));
}

/**
 * An initiative that was typed into the tracker goes into the stats, where the order is worked out from.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 */
export async function takeTypedInitiative(fight, round) {
  for (const entry of round.opened) {
    const typed = fight.combat.combatants.get(entry.id)?.initiative;
    if (typed == null || typed === entry.initiative) continue;
    await changeFigure(fight, entry.id, fight.rules.initiative, () => typed);
    entry.initiative = typed;
  }
}

/**
 * Takes back the opening of a round that the tracker was wound out of. If it comes again, so do its dice.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 */
export async function unopenRound({ schema }, round) {
  for (const { id } of round.opened.toReversed()) {
    const card = findCard(openingKey(round, id));
    if (!card || !(await inCardsTurn(() => undoCard(schema, card)))) continue;
    const name = cardName(schema, requireCard(card));
    notify("warn", `${name} stays, as more has happened since. Press Undo on its card to see what.`);
  }
}

/**
 * Clears the fight's counts from those who have left it.
 * @param {Fight} fight
 * @param {Tracker.Log["joined"]} leavers
 */
export async function closeFor(fight, leavers) {
  const { combat, rules, log } = fight;
  for (const leaver of leavers) {
    const { token } = leaver;
    const fightsOn = game.combats.some(
      (other) => isLed(other) && other.combatants.some(({ id }) => isToken(other, id ?? "", token)),
    );
    const key = `${combat.id}-closing-${foundry.utils.randomID()}`;
    if (rules.closed_by && findToken(token) && !fightsOn)
      await runOn(fight, rules.closed_by, token, { key, mode: "blind" });
    log.joined = log.joined.filter((each) => each !== leaver);
  }
}

/**
 * Posts a card and applies it. A key that comes again picks up where it left off, and one token's
 * faulty stats hold up nobody else.
 * @param {Fight} fight
 * @param {Protocol.Routine} routine
 * @param {string} token
 * @param {{key: string, mode: Table.Mode, seed?: number}} how
 */
async function runOn({ schema, rules: { record } }, { action, input }, token, how) {
  const plan = { ...how, action, inputs: {}, parties: [{ input, token, record }], sender: game.user.id, brief: true };
  const post = async () => {
    const entry = (await findEntry(plan.key)) ?? (await resolveEntry(plan.key, await buildRequest(schema, plan)));
    return postCard(schema, plan, entry, false);
  };
  try {
    await inCardsTurn(async () => {
      const id = findCard(plan.key) ?? (await post());
      if (requireCard(id).state !== "waiting") return;
      // The round cannot wait for earlier cards. If one is applied later, this one is resolved again after it.
      const seen = await applyCard(schema, id);
      if (seen) await applyCard(schema, id, { decision: { seen, values: [] } });
    });
  } catch (error) {
    if (!(error instanceof BridgeError) || error.code === "no-bridge" || error.code === "journal") throw error;
    notify("error", `${cardName(schema, plan)} was skipped. ${explain(error)}`);
  }
}

// The host keeps each tracker in step with the stats. It goes by what is stored, never by an event,
// so doing it again changes nothing, and whatever was missed is made up.

import { connection } from "../link/connection.mjs";
import { ensureHost, isHost } from "../link/host.mjs";
import { hostSchema } from "../link/rules.mjs";
import { clocksOf } from "../play/clocks.mjs";
import { keepTime } from "../play/durations.mjs";
import { onCombatUpdate, unlessEnded } from "../play/periodic.mjs";
import { inCardsTurn, inTurn } from "../play/queue.mjs";
import { deedsAt, isPlayedAfter } from "./deeds.mjs";
import { placeIn, readLog, runsTurns, saveLog, turnInHand } from "./log.mjs";
import { closeFor, openRound, takeTypedInitiative, unopenRound } from "./rounds.mjs";
import { showRows } from "./rows.mjs";
import { askWhoIsNext, changeFigure } from "./seats.mjs";

/** @typedef {import("./seats.mjs").Fight} Fight */

/** @type {Set<Combat>} Queued and not yet begun, so that a burst of changes is looked at once. */
const due = new Set();
/** @type {Set<Combat>} Deleted, and not yet closed. */
const ended = new Set();

const isConnected = () => connection()?.state === "connected";

/** Called after anything that might bear on a turn. */
export async function keepTrackers() {
  const kept = (/** @type {Combat} */ combat) => (runsTurns() && combat.round) || readLog(combat).joined.length;
  const combats = [...game.combats.filter((combat) => Boolean(kept(combat))), ...ended];
  if (!combats.length || !(await ensureHost()) || !isConnected()) return;
  const fresh = combats.filter((combat) => !due.has(combat));
  for (const combat of fresh) due.add(combat);
  await Promise.all(fresh.map((combat) => withFight(combat, keep, () => due.delete(combat))));
}

/** @param {Combat} combat One that has been deleted. */
export function endFight(combat) {
  if (game.user.isActiveGM && readLog(combat).joined.length) ended.add(combat);
  return keepTrackers();
}

/**
 * @template Result
 * @param {Combat} combat
 * @param {(fight: Fight) => Promise<Result>} work
 * @param {() => unknown} [onStart]
 */
export function withFight(combat, work, onStart) {
  return inTurn(["turns"], async () => {
    onStart?.();
    if (!isHost()) return undefined;
    const schema = await hostSchema();
    const [rules, log] = [schema.description.turns, readLog(combat)];
    if (rules && ended.has(combat)) return work({ combat, schema, rules, log });
    if (rules) return work({ combat, schema, rules, log }).catch(unlessEnded(combat));
    if (!ended.delete(combat)) await saveLog(combat, { ...log, rounds: [] });
    showRows(combat, null, []);
    return undefined;
  });
}

/** @param {Fight} fight */
export async function keep(fight) {
  const { combat, schema, log } = fight;
  if (ended.has(combat)) return closeFor(fight, log.joined).then(() => void ended.delete(combat));
  if (!game.combats.some((each) => each === combat)) return;
  if (!isConnected()) return markTurn(fight);
  const number = runsTurns() ? (combat.round ?? 0) : 0;
  if (!number) log.rounds = [];
  // Taking back the opening of a round that was played would charge its actions to the round before.
  if (log.rounds.some((round) => round.number > number) && isPlayedAfter(schema, combat, number))
    return markTurn(fight);
  await windBack(fight, number);
  await saveLog(combat, log);
  await closeFor(fight, log.joined.filter(({ id }) => !number || !combat.combatants.get(id)));
  await saveLog(combat, log);
  if (!number) return showRows(combat, null, []);
  // Durations and repeats come before the opening.
  if (clocksOf(combat).round !== number) await onCombatUpdate(combat);
  if (log.rounds.at(-1)?.number !== number)
    log.rounds.push({ number, key: foundry.utils.randomID(), opened: [], sittingOut: [], turns: [] });
  const round = log.rounds[log.rounds.length - 1];
  const faulty = await openRound(fight, round);
  await takeTypedInitiative(fight, round);
  const wasEnded = endOnceApplied(fight, round);
  const { combatants } = await findTurn(fight, round);
  await markTurn(fight);
  showRows(combat, fight.rules, combatants.map((each) => faulty.find(({ id }) => id === each.id) ?? each));
  if (wasEnded) await endRoundIfOver(fight, round);
}

/**
 * @param {Fight} fight
 * @param {number} number The round that the tracker is in.
 */
async function windBack(fight, number) {
  const { combat, log } = fight;
  const later = log.rounds.filter((round) => round.number > number);
  for (const round of later.toReversed()) {
    for (const turn of round.turns.toReversed()) await reopen(fight, round, turn);
    await unopenRound(fight, round);
    log.rounds.pop();
  }
  const round = log.rounds.at(-1);
  if (!later.length || round?.number !== number) return;
  for (const { id, initiative } of round.opened) await combat.combatants.get(id)?.update({ initiative });
  const last = round.turns.at(-1);
  if (last?.over) await reopen(fight, round, last);
}

/**
 * Has a turn go on after all, and gives back what passing it cost.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 * @param {Tracker.Turn} turn
 */
export async function reopen(fight, round, turn) {
  const { id, cost } = turn;
  round.turns[round.turns.indexOf(turn)] = { id, given: true };
  if (cost === "round") round.sittingOut = round.sittingOut.filter((each) => each !== id);
  if (cost === "one") await changeFigure(fight, id, fight.rules.left, (left) => left + 1);
  await saveLog(fight.combat, fight.log);
}

/**
 * A turn that was ended early is over once its cards are applied. If they are discarded, it goes on.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 */
function endOnceApplied({ combat, schema }, round) {
  const turn = turnInHand(round);
  const deeds = turn?.ending ? deedsAt(schema, combat, placeIn(combat, round.number)) : [];
  if (!turn?.ending || deeds.some(({ state }) => state === "waiting")) return false;
  return Object.assign(turn, { ending: false, over: deeds.length > 0 }).over;
}

/**
 * A turn in which nothing has been done yet goes to whoever the stats now put first.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 * @returns {Promise<Protocol.NextTurn>}
 */
async function findTurn(fight, round) {
  const { combat, schema, log } = fight;
  const answer = await askWhoIsNext(fight, round);
  const turn = turnInHand(round);
  if (turn) {
    const isTaken = turn.given || deedsAt(schema, combat, placeIn(combat, round.number)).length > 0;
    if (turn.id === answer.next || (isTaken && combat.combatants.get(turn.id))) {
      await saveLog(combat, log);
      return answer;
    }
    round.turns.pop();
  }
  if (answer.next) round.turns.push({ id: answer.next });
  await saveLog(combat, log);
  // What lasted until this turn ends now. That changes stats, and so brings the keeper back.
  await inCardsTurn(() => keepTime());
  return answer;
}

/**
 * Foundry's own marker is an index, which every change of initiative or of combatants may shift.
 * @param {Fight} fight
 */
async function markTurn({ combat, log }) {
  const round = log.rounds.find(({ number }) => number === combat.round);
  const index = combat.turns.findIndex(({ id }) => id === turnInHand(round)?.id);
  const turn = index < 0 ? null : index;
  if (round && combat.turn !== turn) await combat.update({ turn });
}

/**
 * Only ending a turn ends a round: no change of stats does.
 * @param {Fight} fight
 * @param {Tracker.Round} round
 */
export async function endRoundIfOver({ combat }, round) {
  if (isConnected() && !turnInHand(round) && combat.round === round.number) await combat.nextRound();
}

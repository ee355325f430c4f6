// What users ask of a tracker. The host carries it out.

import { owns } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { keepTime } from "../play/durations.mjs";
import { inCardsTurn } from "../play/queue.mjs";
import { deedsAt } from "./deeds.mjs";
import { endRoundIfOver, keep, reopen, withFight } from "./keeper.mjs";
import { placeIn, saveLog, turnInHand } from "./log.mjs";
import { askWhoIsNext, changeFigure } from "./seats.mjs";

/** @typedef {import("./seats.mjs").Fight} Fight */
/** @typedef {(fight: Fight, round: Tracker.Round, id: string) => Promise<string | void>} Command */

const WAITS = "The turn ends as soon as the GM has applied its card.";

/** @type {Record<string, Command>} */
const COMMANDS = { next, pass, previous, give, add, sitOut };
const ENDINGS = ["next", "pass"];

/**
 * @param {{combat: string, command: string, id?: string, seen?: Tracker.Place}} params With `seen`, nothing is
 *   done if the tracker has moved since. So a double click, or two users at once, move it one step.
 * @param {User} sender
 * @returns {Promise<string | void>} Something to tell the sender.
 */
export async function commandTracker({ combat: uuid, command, id = "", seen }, sender) {
  const combat = game.combats.find((each) => each.uuid === uuid);
  if (!combat || !Object.hasOwn(COMMANDS, command)) throw mistake("That combat has ended.");
  return withFight(combat, async (fight) => {
    const [round, now] = [fight.log.rounds.at(-1), placeIn(combat)];
    if (round?.number !== now.round || (seen && (seen.round !== now.round || seen.turn !== now.turn))) return undefined;
    const token = combat.combatants.get(turnInHand(round)?.id ?? "")?.token?.uuid ?? "";
    if (!sender.isGM && command !== "next") throw mistake("Only a GM can do that.");
    if (!owns(sender, token)) throw mistake("It is not your turn.");
    const reply = await COMMANDS[command](fight, round, id);
    await saveLog(combat, fight.log);
    await keep(fight);
    if (ENDINGS.includes(command)) await endRoundIfOver(fight, round);
    return reply;
  });
}

/** @type {Command} A turn in which nothing was spent is passed, or it would only come straight back. */
async function next(fight, round, id) {
  const turn = turnInHand(round);
  const deeds = deedsAt(fight.schema, fight.combat, placeIn(fight.combat));
  if (!turn || !deeds.length) return pass(fight, round, id);
  turn.ending = deeds.some(({ state }) => state === "waiting");
  turn.over = !turn.ending;
  return turn.ending ? WAITS : undefined;
}

/** @type {Command} A turn that its cards pay for costs no more. */
async function pass(fight, round) {
  const turn = turnInHand(round);
  if (!turn) return;
  const deeds = deedsAt(fight.schema, fight.combat, placeIn(fight.combat));
  if (!deeds.some(({ state }) => state === "applied")) {
    const { left } = (await askWhoIsNext(fight, round)).combatants.find(({ id }) => id === turn.id) ?? {};
    const isSpent = Number(left) > 0 && (await changeFigure(fight, turn.id, fight.rules.left, (old) => old - 1));
    turn.cost = isSpent ? "one" : "round";
    if (!isSpent) round.sittingOut.push(turn.id);
  }
  turn.over = true;
}

/** @type {Command} */
async function previous(fight, round) {
  if (turnInHand(round)) round.turns.pop();
  const last = round.turns.at(-1);
  if (last) await reopen(fight, round, last);
  else await fight.combat.previousRound();
}

/** @type {Command} Whoever is passed over loses nothing. */
async function give({ combat, schema, log }, round, id) {
  const turn = turnInHand(round);
  if (turn?.id === id) return;
  if (turn && deedsAt(schema, combat, placeIn(combat)).length) turn.over = true;
  else if (turn) round.turns.pop();
  round.turns.push({ id, given: true });
  await saveLog(combat, log);
  await inCardsTurn(() => keepTime());
}

/** @type {Command} */
async function add(fight, round, id) {
  if (!(await changeFigure(fight, id, fight.rules.left, (left) => left + 1)))
    throw mistake("The rules allow no more, or keep no count. Use Go now to give another turn.");
  round.sittingOut = round.sittingOut.filter((each) => each !== id);
}

/** @type {Command} For the rest of the round, or no longer. */
async function sitOut(_, round, id) {
  const others = round.sittingOut.filter((each) => each !== id);
  round.sittingOut = others.length < round.sittingOut.length ? others : [...others, id];
  const turn = turnInHand(round);
  if (turn?.id === id) turn.given = false;
}

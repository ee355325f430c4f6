// What each combatant has left. The host sends every user just the rows that they may read.

import { listen, send } from "../link/socket.mjs";
import { label } from "../common/dom.mjs";
import { isUnseen, seatsIn } from "./seats.mjs";

/** @type {Map<string, Tracker.Row[]>} By the combat's UUID. */
const received = new Map();

/** @param {Combat} combat */
export const rowsOf = (combat) => received.get(combat.uuid) ?? [];

export function listenForRows() {
  listen("rows", ({ combat, rows }, sender) => {
    if (!sender.isGM || JSON.stringify(received.get(combat)) === JSON.stringify(rows)) return;
    received.set(combat, rows);
    ui.combat?.render();
  });
}

/**
 * @param {Combat} combat
 * @param {Protocol.Turns | null} rules
 * @param {Protocol.NextTurn["combatants"]} figures
 */
export function showRows(combat, rules, figures) {
  const seats = seatsIn(combat);
  for (const user of game.users.filter(({ active }) => active)) {
    const readable = seats.filter((seat) => mayRead(user, seat)).map(({ id }) => id);
    const rows = figures
      .filter(({ id, problem }) => user.isGM || (!problem && readable.includes(id)))
      .flatMap((each) => rowFor(rules?.left, each) ?? []);
    send("rows", { combat: combat.uuid, rows }, [user.id]);
  }
}

/**
 * @param {User} player
 * @param {import("./seats.mjs").Seat} seat
 */
function mayRead(player, seat) {
  const { actor } = seat.token;
  return actor.testUserPermission(player, "OWNER") || (actor.hasPlayerOwner && !isUnseen(seat));
}

/**
 * @param {string | null | undefined} field
 * @param {Protocol.NextTurn["combatants"][number]} figures
 * @returns {Tracker.Row | undefined}
 */
function rowFor(field, { id, standing, left, problem }) {
  if (problem) return { id, text: `Has no turns. ${problem.message}`, isProblem: true };
  if (!standing) return { id, text: "Out of the fight" };
  return field && left !== null ? { id, text: `${label(field)}: ${left}` } : undefined;
}

// What was set for a time. Each such field keeps a history, from which its ends are worked out, so that taking a card
// out of that history brings back the ends that the card renewed or cancelled.

import { sameValue } from "./same-value.mjs";
import { publicName } from "./tokens.mjs";

/**
 * @param {Pick<Table.ActorFlags, "timers">} flags
 * @param {import("./state.mjs").Part} part
 * @param {string} path
 */
export const findTimer = ({ timers }, { record, gear }, path) =>
  timers.find((timer) => timer.record === record && timer.gear === gear && timer.path === path);

/**
 * Another value, or the same one with no end, cancels the ends. A value that is held without an end gains none.
 * @param {Table.Setting[]} history
 */
export function endsOf(history) {
  /** @type {Table.End[]} */
  let running = [];
  for (const { before, after, ends } of history) {
    if (!ends.length || !sameValue(before, after)) running = ends;
    else if (running.length) running = [...running, ...ends];
  }
  return running;
}

/** @param {Table.Setting[]} history */
export function hasRunOut(history) {
  const ends = endsOf(history);
  return ends.length > 0 && ends.every(({ left }) => !left);
}

/**
 * Sums up the start of each history, where no card can be undone any more, and drops the timers that have nothing left.
 * @param {Table.ActorFlags} flags
 * @returns {Table.Timer[]}
 */
export function tidyTimers({ timers, receipts }) {
  return timers.flatMap(({ history, ...field }) => {
    const first = history.findIndex(({ key }) => receipts.some((receipt) => receipt.key === key));
    const settled = first < 0 ? history : history.slice(0, first);
    const ends = endsOf(settled).filter(({ left }, index) => left || !index);
    const start = ends.length ? [{ before: null, after: settled.at(-1)?.after, ends }] : [];
    const kept = [...start, ...history.slice(settled.length)];
    return kept.length ? [{ ...field, history: kept }] : [];
  });
}

/**
 * Such as "2 rounds left". Everyone reads it, so it leaves out what blind rolls did.
 * @param {Table.ActorFlags} flags
 * @param {import("./state.mjs").Part} part
 * @param {string} path
 */
export function timeLeft(flags, part, path) {
  const blind = flags.receipts.filter(({ mode }) => mode === "blind").map(({ key }) => key);
  const history = findTimer(flags, part, path)?.history.filter(({ key }) => !key || !blind.includes(key));
  const ends = endsOf(history ?? []).filter(({ left }) => left);
  const rounds = Math.max(0, ...ends.map(({ left, until }) => (until === undefined ? left : 0)));
  const names = ends.flatMap(({ until: token }) => (token === undefined ? [] : publicName({ input: "combatant", token })));
  const counted = rounds ? [`${rounds} ${rounds === 1 ? "round" : "rounds"} left`] : [];
  return [...counted, ...new Set(names.map((name) => `until ${name} acts`))].join(", and ");
}

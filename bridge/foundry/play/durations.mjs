// Keeps actors' timers in step with the cards and the tracker. Callers hold the cards' turn.

import { carries } from "../actors/items.mjs";
import { everyHolder, hasOwnFlags } from "../actors/holders.mjs";
import { sameValue } from "../actors/same-value.mjs";
import { ActorState } from "../actors/state.mjs";
import { findTimer, hasRunOut, tidyTimers } from "../actors/timers.mjs";
import { tellGms } from "../chat/notes.mjs";
import { hostSchema } from "../link/rules.mjs";
import { label, spell } from "../common/dom.mjs";
import { changesTo } from "./changes.mjs";
import { endFor, endNow } from "./moments.mjs";
import { cardsInOrder } from "./order.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("./replay.mjs").Revision} Revision */

/**
 * Ends what has run out, and tells the GM. Doing so again changes nothing.
 * @param {Actor[]} [actors] Everyone, if left out: a fight's durations reach those who are not on its tracker.
 */
export async function keepTime(actors) {
  if (actors && !actors.some(hasTimers)) return;
  const holders = everyHolder().filter(({ actor }) => !actors || actors.some(({ uuid }) => uuid === actor.uuid));
  const news = [];
  for (const { actor, name } of holders.filter((holder) => hasTimers(holder.actor))) {
    const schema = await hostSchema();
    const state = new ActorState(schema, actor);
    const before = JSON.stringify(state.flags.timers);
    await noteOtherMeans(schema, state);
    for (const timer of state.flags.timers) {
      const ended = await runDown(schema, state, timer);
      if (ended) news.push(`${[name, timer.gear ?? []].flat().join("'s ")}: ${ended}`);
    }
    state.flags.timers = tidyTimers(state.flags);
    if (JSON.stringify(state.flags.timers) !== before) await state.save();
  }
  if (news.length) await tellGms("Time is up", news);
}

/** @param {Actor} actor */
const hasTimers = (actor) => Boolean(actor.getFlag("housebook", "state")?.timers?.length) && hasOwnFlags(actor);

/**
 * @param {Schema} schema
 * @param {ActorState} state
 * @param {Table.Timer} timer
 * @returns {Promise<string | undefined>} What has ended, if it has.
 */
async function runDown(schema, state, timer) {
  const { record, path, history } = timer;
  for (const setting of history) setting.ends = setting.ends.map((end) => endNow(end, state.actor));
  if (!hasRunOut(history)) return undefined;
  const [before, after] = [history.at(-1)?.after, schema.field(record, path)?.default ?? null];
  history.push({ before, after, ends: [], ranOut: true });
  if (sameValue(before, after)) return undefined; // The GM edited the card to leave it so.
  await state.set(timer, path, after);
  return before === true ? `${label(path)} has ended.` : `${label(path)} is back to ${spell(after)}.`;
}

/**
 * A value that was set by hand has no end. A field that is gone, with its gear or from the rules, has no timer.
 * @param {Schema} schema
 * @param {ActorState} state
 */
export async function noteOtherMeans(schema, state) {
  const { flags } = state;
  flags.timers = flags.timers.filter(
    (timer) => schema.field(timer.record, timer.path) && (timer.gear === undefined || carries(state.actor, timer)),
  );
  for (const timer of flags.timers) {
    const [before, after = null] = [timer.history.at(-1)?.after, await state.get(timer, timer.path)];
    if (!sameValue(before, after)) timer.history.push({ before, after, ends: [] });
  }
}

/**
 * Puts revised cards into an actor's timers, in place of what they did before.
 * @param {ActorState} state
 * @param {Revision[]} revisions
 * @param {(party: Table.Party) => boolean} isOwn
 */
export async function reviseTimers(state, revisions, isOwn) {
  const { flags } = state;
  const old = { timers: flags.timers.map((timer) => ({ ...timer })) };
  for (const timer of flags.timers)
    timer.history = timer.history.filter(({ key }) => !revisions.some(({ card }) => card.key === key));
  for (const { card, changes } of revisions) {
    for (const party of card.parties.filter(isOwn))
      for (const change of changesTo(changes ?? [], party)) enter(flags, old, card, party, change);
  }
  for (const timer of flags.timers) {
    const was = findTimer(old, timer, timer.path)?.history ?? [];
    if (was.length && timer.history.at(-1)?.ranOut) await reconsider(state, timer, was[0].before);
  }
}

/**
 * @param {Table.ActorFlags} flags
 * @param {Pick<Table.ActorFlags, "timers">} old
 * @param {Table.Card} card
 * @param {Table.Party} party
 * @param {Table.Change} change
 */
function enter(flags, old, card, { record, gear }, { path, before, after, lasts }) {
  const part = { record, gear };
  if (lasts && !findTimer(flags, part, path)) flags.timers.push({ ...part, path, history: [] });
  const history = findTimer(flags, part, path)?.history;
  if (!history) return;
  const was = findTimer(old, part, path)?.history ?? [];
  const place = was.findIndex(({ key }) => key === card.key);
  const order = cardsInOrder().map((posted) => posted.card.key);
  const later = order.slice(order.indexOf(card.key) + 1);
  // What time or a hand did after this card stays after it.
  const since = place < 0 ? [] : was.slice(place + 1).filter(({ key }) => !key);
  const next = history.findIndex((each) => (each.key ? later.includes(each.key) : since.includes(each)));
  const kept = sameValue(was[place]?.lasts, lasts) ? was[place]?.ends : undefined;
  const ends = kept ?? (lasts ? [endFor(lasts, card)] : []);
  history.splice(next < 0 ? history.length : next, 0, { key: card.key, before, after, lasts, ends });
}

/**
 * What ran out may have been the work of a card that no longer counts. Then what it had replaced comes back.
 * @param {ActorState} state
 * @param {Table.Timer} timer
 * @param {any} first The value before the history began.
 */
async function reconsider(state, timer, first) {
  const rest = timer.history.slice(0, -1);
  if (hasRunOut(rest)) return;
  timer.history = rest;
  await state.set(timer, timer.path, rest.length ? rest.at(-1)?.after : first);
}

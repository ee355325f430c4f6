// A card without its hidden tokens. A record does not say whom a message or a shared roll was for, so the action
// is previewed without them, and players get only what both records have. The numbers are always the real ones.

import { isHidden } from "../actors/tokens.mjs";
import { callBridge } from "../link/connection.mjs";
import { partiesOf } from "../play/request.mjs";
import { inputMarked } from "../selection.mjs";
import { atPlace, splitPlace } from "../common/places.mjs";
import { isMarked } from "../common/schema.mjs";
import { summarize } from "./summary.mjs";

/** @typedef {Pick<Protocol.Outcome, "facts" | "rolls" | "messages" | "follow_ups" | "trace">} Findings */

/** @type {Findings} */
const NOTHING = { facts: {}, rolls: [], messages: [], follow_ups: [], trace: [] };

/**
 * @param {Protocol.Action} action
 * @param {Pick<Table.Plan, "parties" | "ownChoices">} plan
 * @param {Table.Resolved} entry
 * @returns {Promise<Table.Summary>}
 */
export async function withoutHidden(action, plan, entry) {
  const targets = partiesOf(plan, inputMarked(action, "target"));
  const summary = targets.some(isHidden)
    ? await ofVisibleTargets(action, plan, entry, targets)
    : summarize(action, plan, entry);
  return summary.actor && isHidden(summary.actor) ? withoutGear(action, entry.record, summary) : summary;
}

/**
 * What a hidden actor uses, and how, would tell players what it is.
 * @param {Protocol.Action} action
 * @param {Protocol.Outcome} record
 * @param {Table.Summary} summary
 */
function withoutGear(action, { inputs }, summary) {
  const gear = action.inputs.flatMap((slot) => (isMarked(slot, "gear") && inputs[slot.name]?.name) || []);
  const isSafe = (/** @type {string} */ text) => !gear.some((name) => text.includes(name));
  const offers = summary.offers.filter(({ label }) => isSafe(label));
  return { ...summary, choices: [], messages: summary.messages.filter(isSafe), offers };
}

/**
 * @param {Protocol.Action} action
 * @param {Pick<Table.Plan, "parties" | "ownChoices">} plan
 * @param {Table.Resolved} entry
 * @param {Table.Party[]} targets
 */
async function ofVisibleTargets(action, plan, { request, record }, targets) {
  const kept = new KeptPlaces(targets.map((party) => !isHidden(party)));
  const thrown = record.rolls.filter(({ faces }) => faces?.length !== 0);
  const dice = Object.fromEntries(thrown.map(({ name, faces, total }) => [name, faces ?? total]));
  const alone = { ...request, inputs: kept.inputs(action, request.inputs), dice: kept.byName(dice) };
  /** @type {Findings | false} */
  const twin = kept.any && (await callBridge("preview", { ...alone, seed: record.seed }).catch(() => false));
  const parties = plan.parties.flatMap((party) =>
    targets.includes(party) && isHidden(party) ? [] : { ...party, input: kept.rename(party.input) ?? "" },
  );
  const findings = inCommon(kept, record, twin || NOTHING);
  return summarize(
    action,
    { ...plan, parties },
    {
      request: { ...request, dice: kept.byName(request.dice ?? {}) },
      record: { ...record, ...findings, inputs: kept.inputs(action, record.inputs) },
    },
  );
}

/**
 * @param {KeptPlaces} kept
 * @param {Findings} real
 * @param {Findings} twin
 * @returns {Findings}
 */
function inCommon(kept, real, twin) {
  const isOwn = (/** @type {string} */ name) => splitPlace(name).place !== null;
  const rolled = twin.rolls.map(({ name }) => splitPlace(name).name);
  const offered = twin.follow_ups.filter(({ to }) => to === "all").map(({ label }) => label);
  return {
    facts: kept.byName(
      Object.fromEntries(Object.entries(real.facts).filter(([name]) => isOwn(name) || name in twin.facts)),
    ),
    rolls: real.rolls.flatMap((roll) => {
      const name = kept.rename(roll.name);
      return name && (isOwn(roll.name) || rolled.includes(name)) ? { ...roll, name } : [];
    }),
    messages: twin.messages.filter(({ text, to }) =>
      real.messages.some((message) => message.text === text && message.to === to),
    ),
    // An offer goes by its place in the list, so none is taken out.
    follow_ups: real.follow_ups.map((offer) => (offered.includes(offer.label) ? offer : { ...offer, to: "gm" })),
    trace: twin.trace.filter(({ rule }) => real.trace.some((step) => step.rule === rule)),
  };
}

/** The targets that stay, numbered afresh so that no gap shows. */
class KeptPlaces {
  #places;

  /** @param {boolean[]} stays For each target. */
  constructor(stays) {
    this.#places = stays.flatMap((yes, index) => (yes ? [index + 1] : []));
    this.any = this.#places.length > 0;
  }

  /**
   * @param {string} path
   * @returns {string | null} Null if it is a dropped target's.
   */
  rename(path) {
    const { name, place } = splitPlace(path);
    if (!place) return name;
    const now = this.#places.indexOf(place) + 1;
    return now ? atPlace(name, this.#places.length > 1 ? now : null) : null;
  }

  /** @param {Protocol.Values} values */
  byName(values) {
    const renamed = Object.entries(values).map(([name, value]) => [this.rename(name), value]);
    return Object.fromEntries(renamed.filter(([name]) => name));
  }

  /**
   * @param {Protocol.Action} action
   * @param {Protocol.Values} values A list has a value for each target.
   */
  inputs(action, values) {
    const picked = Object.entries(values).map(([name, value]) => {
      const ofTarget = action.inputs.some((slot) => slot.name === name && isMarked(slot, "per_target"));
      if (!Array.isArray(value)) return [name, ofTarget && !this.any ? null : value];
      const list = this.#places.map((place) => value[place - 1]);
      return [name, list.length > 1 ? list : list[0]];
    });
    return Object.fromEntries(picked);
  }
}

/** One fight, blow by blow. */

import { el, howLong, label, spell } from "/common/dom.mjs";

/**
 * @typedef {Protocol.Values & {kind: string, who: string, record: Protocol.Outcome}} Happening
 * @typedef {{seed: number, winner: string | null, standing: string[], rounds: Happening[][]}} Story
 */

const ROUNDS_IN_VIEW = 3;

/** @param {Story} story */
export function storyView({ winner, standing, rounds }) {
  const ending = `${winner ? `A win for ${winner}` : "A draw"} in round ${rounds.length}.`;
  const folds = rounds.map((events, place) => {
    const fallen = events.filter(({ kind }) => kind === "falls").map(({ who }) => who);
    const summary = el("summary", {}, el("b", {}, `Round ${place + 1}`), fallen.length > 0 && ` · out: ${fallen.join(", ")}`);
    return el("details", { open: !place || rounds.length <= ROUNDS_IN_VIEW }, summary, el("ol", {}, events.map(eventView)));
  });
  return [el("p", { class: "ending" }, el("b", {}, ending), ` Left standing: ${standing.join(", ") || "nobody"}.`), ...folds];
}

/** @param {Happening} event */
function eventView(event) {
  const line = (/** @type {import("/common/dom.mjs").Child[]} */ ...rest) => el("li", { class: event.kind }, el("b", {}, event.who), rest);
  if (event.kind === "falls") return line(" is out of the fight.");
  if (event.kind === "waits") return line(" waits out the round. ", el("small", {}, event.reasons.join(" ")));
  if (event.kind === "runs_out") return line(`: ${label(event.path)} goes back to ${spell(event.after)}.`);
  const { action, rolls, messages } = event.record;
  const results = Object.entries(event.results).map(([name, value]) => el("span", { class: "chip" }, `${label(name)} `, el("b", {}, spell(value))));
  const dice = rolls.map(({ name, total }) => `${label(name)} ${total}`).join(", ");
  // An opening action's results say all that matters of it.
  const details = event.kind === "opening" && results.length ? [] : [dice, ...changesIn(event)];
  return line(
    `: ${spell(action)}${event.target ? ` at ${event.target}` : ""} `,
    ...results,
    ...messages.map(({ text }) => el("p", {}, text)),
    ...details.map((text) => text && el("p", { class: "hint" }, text)),
  );
}

/** @param {Happening} event A line for each combatant, or piece of gear, that it changed. */
function changesIn({ record, whose }) {
  /** @type {Map<string, string[]>} */
  const byOwner = new Map();
  for (const { path, before, after, lasts } of record.changes) {
    const [input, ...field] = path.split(".");
    const owner = whose[input] ?? label(input);
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), `${label(field.join("."))} ${spell(before)} → ${spell(after)}${howLong(lasts)}`]);
  }
  return [...byOwner].map(([owner, changes]) => `${owner}: ${changes.join(", ")}`);
}

/** Who wins, how long it takes and who is left standing, with other rules' figures behind them. */

import { el } from "/common/dom.mjs";
import { earlier, histogram, meter, rows } from "./chart.mjs";
import { withCode } from "./diagnostics.mjs";

/**
 * @typedef {object} Chances What the method `fight` gives.
 * @property {number} trials
 * @property {number} margin
 * @property {Record<string, number>} wins
 * @property {number} draws
 * @property {{mean: number, chances: Record<string, number>}} rounds
 * @property {Record<string, number>} standing
 * @property {Record<string, string[]>} sides
 * @property {string[]} notes
 */

const [MOST_LISTED, MOST_BARS] = [6, 25];

/** @param {number} share What happened at all is never 0%, nor what failed at all 100%. */
function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${Number((share * 100).toFixed(1))}%`;
}

/** @type {(label: string, now: number, before?: number) => Protocol.Bar} */
function bar(label, now, before) {
  const was = before === undefined || percent(before) === percent(now) ? null : percent(before);
  return { label, now, before: before ?? null, text: percent(now), was };
}

/** @type {(key: string, title: string, headline: import("/common/dom.mjs").Child[], ...body: HTMLElement[]) => HTMLElement} */
const figure = (key, title, headline, ...body) =>
  el("figure", { "data-of": key, "data-key": key }, el("figcaption", {}, el("h3", {}, title), headline.length > 0 && el("p", {}, headline)), body);

/**
 * @param {Chances} now
 * @param {Chances | null} before
 */
export function fightCharts(now, before) {
  const margin = (now.margin * 100).toFixed(1);
  /** @type {(key: string, title: string, chance: Protocol.Bar) => HTMLElement} */
  const tile = (key, title, { text, was, now: share, before: behind }) =>
    figure(key, title, [el("strong", {}, text), el("span", { class: "margin" }, ` ± ${margin} `), earlier(was)], meter(share, behind));
  const wins = Object.entries(now.wins).map(([side, share]) => tile(`wins ${side}`, `Win for ${side}`, bar(side, share, before?.wins[side])));
  if (now.draws || before?.draws) wins.push(tile("draws", "Draw", bar("", now.draws, before?.draws)));
  const fights = `${now.trials.toLocaleString()} ${now.trials === 1 ? "fight" : "fights"}`;
  return [
    ...now.notes.map((note) => el("p", { class: "note" }, withCode(note))),
    el("div", {}, wins),
    el("div", {}, length(now, before), standing(now, before)),
    el("p", { class: "hint" }, `From ${fights}. Each chance is within ${margin} points, 19 times in 20. Nobody moves, flees or changes tactics.`),
  ];
}

/** @type {(now: Chances, before: Chances | null) => HTMLElement} */
function length(now, before) {
  const longest = Math.max(...[now, before].flatMap((each) => Object.keys(each?.rounds.chances ?? {}).map(Number)));
  const width = Math.ceil(longest / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(longest / width) }, (_, place) => {
    const [first, last] = [place * width + 1, Math.min((place + 1) * width, longest)];
    const share = (/** @type {Chances} */ { rounds }) =>
      Object.entries(rounds.chances).reduce((sum, [count, chance]) => (+count >= first && +count <= last ? sum + chance : sum), 0);
    return bar(first === last ? String(first) : `${first} to ${last}`, share(now), before ? share(before) : undefined);
  });
  const [mean, was] = [now, before ?? now].map(({ rounds }) => rounds.mean.toFixed(1));
  const headline = [el("strong", {}, mean), " on average ", earlier(was === mean ? null : was)];
  const body = bars.length > MOST_LISTED ? [histogram(bars, false), el("details", {}, el("summary", {}, "Figures"), rows(bars))] : [rows(bars)];
  return figure("rounds", "Rounds", headline, ...body);
}

/** @type {(now: Chances, before: Chances | null) => HTMLElement} */
function standing(now, before) {
  // By place, since other rules may call a combatant something else.
  const lists = Object.entries(now.sides).flatMap(([side, names]) => [
    el("h4", {}, side),
    rows(names.map((name, place) => bar(name, now.standing[name], before?.standing[before.sides[side][place]]))),
  ]);
  return figure("standing", "Left standing", [], ...lists);
}

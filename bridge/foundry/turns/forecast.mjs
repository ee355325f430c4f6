// The GM's window that says who wins the combat as it stands.

import { loadSchema } from "../link/rules.mjs";
import { mistake } from "../notices.mjs";
import { Panel, unlessOpen } from "../windows/panel.mjs";
import { button, el, label, spell } from "../common/dom.mjs";
import { explain } from "../common/error.mjs";
import { lastsOf } from "./running.mjs";
import { seatsIn } from "./seats.mjs";
import { carriedFor, guessTactics, memberFor, movesIn, questionsIn, SIDES } from "./tactics.mjs";
import { askWhoWins } from "./trials.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{seat: import("./seats.mjs").Seat, tactics: Tracker.Tactics}} Entrant */

const METHOD = "From a new round, with stats as they are now. Everyone picks foes at random, and nobody moves or flees.";

/** @param {Combat} combat */
export const openForecast = (combat) => unlessOpen([combat.uuid], async () => show(await loadSchema(), combat));

/**
 * @param {Schema} schema
 * @param {Combat} combat
 */
async function show(schema, combat) {
  /** @type {Map<string, Tracker.Tactics>} */
  const chosen = new Map();
  const [outcome, choices] = [el("div", { "aria-live": "polite" }), el("div")];
  const fold = el("details", {}, el("summary", {}, "Who does what"), choices);
  const [again, cancel] = [button("Ask again", run), button("Cancel", () => end(hint("Cancelled.")))];
  let stop = new AbortController();

  /** @param {...HTMLElement} content */
  function end(...content) {
    stop.abort();
    outcome.replaceChildren(...content);
    [again.hidden, cancel.hidden] = [false, true];
  }

  async function run() {
    const bar = el("progress", { "aria-label": "Fights played" });
    end(bar);
    [again.hidden, cancel.hidden] = [true, false];
    const { signal } = (stop = new AbortController());
    const onProgress = (/** @type {number[]} */ [value, max]) => void Object.assign(bar, { max, value });
    try {
      const seats = seatsIn(combat);
      const fresh = seats.filter(({ id }) => !chosen.has(id));
      for (const seat of fresh) chosen.set(seat.id, await guessTactics(schema, seat));
      const entrants = seats.map((seat) => ({ seat, tactics: /** @type {Tracker.Tactics} */ (chosen.get(seat.id)) }));
      if (fresh.length) choices.replaceChildren(...entrants.map((each) => tacticsForm(schema, each, run)));
      const forecast = await askWhoWins(await sidesOf(schema, entrants), { signal, onProgress });
      if (!signal.aborted) end(...figures(forecast));
    } catch (error) {
      if (signal.aborted) return;
      end(el("p", { class: "hb-problem", role: "alert" }, explain(error).replaceAll("`", "")));
      fold.open = true;
    }
  }

  const body = el("div", { class: "hb-scroll" }, outcome, fold);
  const buttons = el("div", { class: "hb-buttons" }, again, cancel);
  const panel = new Panel("Who wins?", el("div", { class: "hb-forecast" }, body, buttons));
  await panel.render({ force: true });
  run();
  await panel.whenClosed;
  stop.abort();
}

/**
 * @param {Schema} schema
 * @param {Entrant[]} entrants
 */
async function sidesOf(schema, entrants) {
  /** @type {Record<string, Protocol.Values[]>} */
  const sides = {};
  const fighting = entrants.flatMap(({ seat, tactics }) => (tactics.side ? seat : []));
  /** @param {Entrant} entrant */
  async function withDurations({ seat, tactics }) {
    const member = await memberFor(schema, seat, tactics);
    return { ...member, lasts: lastsOf(seat, member.does, fighting) };
  }
  for (const side of SIDES) {
    const own = entrants.filter(({ tactics }) => tactics.side === side);
    if (!own.length) throw mistake(`Nobody is on the side "${side}". Choose the sides below.`);
    sides[side] = await Promise.all(own.map(withDurations));
  }
  return sides;
}

/** @param {string} text */
const hint = (text) => el("p", { class: "hb-hint" }, text);

/** @param {Tracker.Forecast} forecast */
function figures({ trials, margin, wins, draws, rounds, standing, notes }) {
  const points = (/** @type {number} */ share) => (share * 100).toFixed(1);
  /** @type {(caption: string, shares: [string, number][]) => HTMLElement} */
  const table = (caption, shares) =>
    el(
      "table",
      {},
      el("caption", { class: "hb-caption" }, caption),
      shares.map(([name, share]) => el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, `${points(share)}%`))),
    );
  const count = trials.toLocaleString("en");
  return [
    table("Wins", Object.entries(draws ? { ...wins, Nobody: draws } : wins)),
    table("Left standing", Object.entries(standing)),
    el("p", {}, `It lasts ${rounds.mean.toFixed(1)} rounds on average.`),
    ...notes.map((note) => el("p", { class: "hb-problem" }, note.replaceAll("`", ""))),
    hint(`${count} fights. Each chance is within ${points(margin)} points, 19 times in 20. ${METHOD}`),
  ];
}

/**
 * @param {Schema} schema
 * @param {Entrant} entrant
 * @param {() => unknown} onChange
 */
function tacticsForm(schema, { seat, tactics }, onChange) {
  /**
   * @param {string} caption
   * @param {string[][]} options Each is a value and its text.
   * @param {string} value
   * @param {(value: string) => unknown} set
   */
  function choice(caption, options, value, set) {
    const items = options.map(([each, text]) => el("option", { value: each, selected: each === value }, text));
    const box = el("select", {}, items);
    box.addEventListener("change", () => set(box.value));
    box.addEventListener("change", onChange);
    return options.length > 1 && el("label", { class: "hb-field" }, caption, box);
  }
  const same = (/** @type {string[]} */ names) => names.map((name) => [name, name]);
  const moves = (/** @type {boolean} */ atFoe) => [
    ["", "Nothing"],
    ...movesIn(schema, atFoe).map(({ name }) => [name, label(name)]),
  ];
  const gear = new Set([tactics.gear, ...movesIn(schema, true).flatMap((action) => carriedFor(seat, action))]);
  const answers = questionsIn(schema).map(({ name, type }) => {
    const words = schema.description.choices.find((each) => each.name === type.name)?.values ?? [];
    const options = (type.kind === "yes_no" ? ["yes", "no"] : words).map((word) => [word, spell(word)]);
    const set = (/** @type {string} */ word) => (tactics.answers[name] = word ? [word] : []);
    return choice(label(name), [["", "(default)"], ...options], tactics.answers[name]?.[0] ?? "", set);
  });
  const habits = Object.entries(tactics.inputs).map(([name, value]) => `${label(name)}: ${spell(value)}`);
  const asBefore = hint([tactics.gear || "Carries nothing", ...habits].join(". "));
  /** @param {Partial<Tracker.Tactics>} change */
  function changeWays(change) {
    Object.assign(tactics, change, { inputs: {} });
    asBefore.textContent = tactics.gear;
  }
  return el(
    "div",
    { class: "hb-form", role: "group", "aria-label": seat.token.name },
    el("div", { class: "hb-caption" }, seat.token.name),
    asBefore,
    choice("Side", [...same(SIDES), ["", "Stays out"]], tactics.side, (side) => (tactics.side = side)),
    choice("Does", moves(true), tactics.action, (action) => changeWays({ action })),
    choice("With", same([...gear]), tactics.gear, (name) => changeWays({ gear: name })),
    choice("If refused", moves(false), tactics.otherwise, (name) => (tactics.otherwise = name)),
    answers,
  );
}

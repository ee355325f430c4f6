// Small parts of cards and prompts.

import { trueName } from "../actors/tokens.mjs";
import { el, howLong, label, spell } from "../common/dom.mjs";
import { faceList } from "../common/faces.mjs";
import { splitPlace } from "../common/places.mjs";

/** @param {Table.Fact} choice */
export function chip({ name, value }) {
  const speaksForItself = typeof value === "string" && !/^\d/.test(value);
  const text = speaksForItself
    ? spell(value)
    : value === true
      ? spell(name)
      : `${spell(name)} ${spell(value)}`;
  return el("span", { class: "hb-chip", title: label(name) }, text);
}

/** @param {string} text */
export const said = (text) => el("p", { class: "hb-said" }, text);

/**
 * Yes/no facts as badges and figures as tiles. Only the first is shown when it is no: the rest would be noise.
 * @param {Table.Fact[]} facts
 */
export function factTiles(facts) {
  const worthShowing = facts.filter(({ value }, index) => value !== null && (value !== false || index === 0));
  const badges = worthShowing.filter(({ value }) => typeof value === "boolean");
  return el(
    "div",
    { class: "hb-results" },
    badges.length > 0 && el("div", { class: "hb-badges" }, badges.map(badge)),
    worthShowing.filter((fact) => !badges.includes(fact)).map(tile),
  );
}

/** @param {Table.Fact} fact */
function badge({ name, value }) {
  const text = value ? label(name) : `${label(name)}: no`;
  return el("span", { class: `hb-badge hb-${spell(value)}`, "data-fact": name }, text);
}

/** @param {Table.Fact} fact */
function tile({ name, value }) {
  const kind = spell(value).length > 12 ? "hb-tile hb-long" : "hb-tile";
  return el(
    "span",
    { class: kind, "data-fact": name },
    el("b", {}, spell(value)),
    " ",
    el("small", {}, label(name)),
  );
}

/**
 * @param {string} name Such as `duck_roll@2`.
 * @param {string[]} targets Their names, in order.
 */
export function placedLabel(name, targets) {
  const target = targets[(splitPlace(name).place ?? 0) - 1];
  return target ? `${label(name)} (${target})` : label(name);
}

/**
 * @param {(Protocol.Roll & {typed?: boolean})[]} rolls
 * @param {string[]} targets
 */
export function rollList(rolls, targets = []) {
  const line = (/** @type {typeof rolls[number]} */ roll) =>
    el(
      "li",
      { "data-roll": roll.name },
      el("span", {}, placedLabel(roll.name, targets), " ", el("small", {}, roll.dice, roll.typed && ", typed")),
      el("span", { class: "hb-faces" }, faceList(roll)),
      el("b", {}, String(roll.total)),
    );
  return rolls.length > 0 && el("ul", { class: "hb-rolls" }, rolls.map(line));
}

/**
 * @param {Table.Party} party
 * @param {Table.Change[]} all Those of other parties are left out.
 */
export function changeList(party, all) {
  const changes = all.filter(({ input }) => input === party.input);
  const who = trueName(party);
  const line = (/** @type {Table.Change} */ { path, before, after, lasts }) =>
    el(
      "li",
      {},
      label(path),
      " ",
      el("span", { class: "hb-shift" }, `${spell(before)} → `, el("b", {}, spell(after)), howLong(lasts)),
    );
  return (
    changes.length > 0 &&
    el("div", { class: "hb-changes" }, el("div", { class: "hb-name" }, who), el("ul", {}, changes.map(line)))
  );
}

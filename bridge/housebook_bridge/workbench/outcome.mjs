/** A record: what happened, then why. */

import { accountView } from "/common/account.mjs";
import { el, howLong, spell } from "/common/dom.mjs";
import { faceList } from "/common/faces.mjs";
import { changeButton, exampleButton } from "./change-this.mjs";
import { named } from "./targets.mjs";

/** @type {Set<string>} Reasons stay open from one roll or save to the next. */
const unfolded = new Set();

/**
 * @param {Protocol.Outcome} record
 * @param {Protocol.Account} account
 * @param {string} title
 * @param {Protocol.Request} request What gives this record again.
 */
export function outcomeView(record, account, title, request) {
  const results = account.results.map((index) => account.figures[index]);
  const tiles = results.map(({ name, value }) => el("div", {}, el("dt", {}, named(name)), el("dd", {}, spell(value))));
  const changes = record.changes.map(({ path, before, after, lasts }) =>
    row(path, `${spell(before)} → ${spell(after)}${howLong(lasts)}`),
  );
  const said = [
    ...record.messages.map(({ text, to }) => el("li", {}, text, forWhom(to))),
    ...record.follow_ups.map(({ label: text, to }) => el("li", {}, `Follow-up: ${text}`, forWhom(to))),
  ];
  const happened = el(
    "div",
    {},
    el("dl", { class: "tiles" }, tiles),
    said.length > 0 && el("ul", { class: "said" }, said),
    section("Changes", changes.length ? el("table", {}, changes) : el("p", { class: "hint" }, "None.")),
    record.rolls.length > 0 && section("Dice", el("table", {}, record.rolls.map(rollRow))),
  );
  const facts = Object.entries(record.facts).map(([name, value]) => row(name, spell(value)));
  const steps = el(
    "div",
    {},
    accountView(account, account.targets.map((_, index) => String(index + 1)), unfolded, changeButton.bind(null, request)),
    el("details", { "data-key": "facts" }, el("summary", {}, "Every fact"), el("table", {}, facts)),
  );
  return [
    el("div", { class: "heading" }, el("h2", {}, title), el("p", { class: "hint" }, `seed ${record.seed}`), exampleButton(request)),
    el("div", { class: "account" }, happened, section("Steps", steps)),
  ];
}

/** @type {(title: string, body: HTMLElement) => HTMLElement} */
const section = (title, body) => el("section", {}, el("h3", {}, title), body);

/** @type {(name: string, ...value: (string | HTMLElement)[]) => HTMLElement} */
const row = (name, ...value) => el("tr", {}, el("th", { scope: "row" }, named(name)), el("td", {}, value));

/** @type {(to: string) => HTMLElement | false} */
const forWhom = (to) => to === "gm" && el("span", { class: "chip" }, "GM only");

/** @param {Protocol.Roll} roll */
const rollRow = (roll) => row(roll.name, el("small", {}, roll.dice), ...faceList(roll), " ", el("b", {}, String(roll.total)));

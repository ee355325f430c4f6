// Tells the GM when saved rules leave stored values without a place, and lets each be moved or dropped.

import { valueAt, withEdits } from "../actors/edits.mjs";
import { requireHolder } from "../actors/holders.mjs";
import { mapping } from "../actors/mapping.mjs";
import { findOrphans } from "../actors/orphans.mjs";
import { ActorState } from "../actors/state.mjs";
import { isHost } from "../link/host.mjs";
import { loadSchema } from "../link/rules.mjs";
import { mistake, notify } from "../notices.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { inLabels } from "../common/problems.mjs";
import { openMapping } from "./mapping.mjs";
import { pressable, prompt } from "./panel.mjs";
import { requireReadable, saveChanges } from "./record-form.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {import("../actors/orphans.mjs").Orphan} Orphan */
/** @typedef {import("../play/stat-changes.mjs").StatChange} StatChange */

const HINT = "These values are still stored, but no longer count. Close this window to leave them as they are.";
const DROP = " drop";
const MOST_ENTRIES = 2_000;

const list = el("div", { class: "hb-form hb-orphans" });
/** @type {Map<string, HTMLSelectElement>} By what was lost. */
let menus = new Map();
/** @type {string[]} */
let told = [];
/** @type {string | null} */
let lastDigest = null;
let isOpen = false;

/**
 * Values that lost the same thing share one decision.
 * @param {Orphan} orphan
 */
function whatWasLost({ lost, within, path, value }) {
  const field = label(path.at(-1) ?? "");
  if (lost === "record") return `The rules have no ${spell(within)} any more`;
  if (lost === "entry") return `The catalogue has no ${spell(within)} called "${value}"`;
  return `${label(within)}: ${lost === "field" ? `there is no field ${field}` : `${field} cannot be "${spell(value)}"`}`;
}

/** @param {Schema} schema */
const lostMappings = (schema) =>
  mapping().fields.filter(({ field }) =>
    schema.recordsMarked("actor", "target").every((record) => !schema.field(record, field)),
  );

/** @param {Table.Status} status */
export async function watchForOrphans({ digest, state }) {
  if (!isHost() || state !== "connected" || digest === lastDigest) return;
  lastDigest = digest;
  const schema = await loadSchema();
  const now = [...(await findOrphans(schema)).map(whatWasLost), ...lostMappings(schema).map(({ field }) => field)];
  const isNews = now.some((each) => !told.includes(each));
  told = now;
  if (isNews || isOpen) await openOrphans();
}

export async function openOrphans() {
  await draw(await loadSchema());
  if (isOpen) return;
  if (!list.children.length) return notify("info", "Every stored value has its place in the rules.");
  isOpen = true;
  const content = [el("p", { class: "hb-hint" }, HINT), list];
  await prompt({ title: "Leftover values", content, verb: "Save", submit }).finally(() => (isOpen = false));
}

/** @param {Schema} schema */
async function draw(schema) {
  const rows = [];
  const drawn = new Map();
  for (const [title, orphans] of Map.groupBy(await findOrphans(schema), whatWasLost)) {
    const places = (await placesFor(schema, orphans[0])).map(([value, text]) => [value, `Move to ${text}`]);
    const chosen = isOpen ? menus.get(title)?.value : "";
    const options = [["", "Leave"], [DROP, "Drop"], ...places].map(([value, text]) =>
      el("option", { value, selected: value === chosen }, text),
    );
    drawn.set(title, el("select", {}, options));
    const whose = el("small", { class: "hb-hint" }, orphans.map(sayWhose).join("; "));
    rows.push(el("label", { class: "hb-field" }, title, drawn.get(title), whose));
  }
  const unmapped = lostMappings(schema).map(({ field, path }) => `${label(field)} (${path})`);
  if (unmapped.length) {
    const text = `Read from character sheets, but no longer in the rules: ${unmapped.join(", ")}.`;
    rows.push(el("p", { class: "hb-buttons" }, text, pressable("Character sheets…", openMapping)));
  }
  menus = drawn;
  list.replaceChildren(...rows);
}

/** @param {Orphan} orphan */
function sayWhose({ who, gear, lost, value }) {
  const owner = gear ? `${who}'s ${gear}` : who;
  return lost === "field" || lost === "record" ? `${owner}: ${spell(value)}` : owner;
}

/**
 * @param {Schema} schema
 * @param {Orphan} orphan
 * @returns {Promise<string[][]>} Names, each with its words.
 */
async function placesFor(schema, { lost, within, path, gear }) {
  if (lost === "entry") return (await schema.search(within, "", MOST_ENTRIES)).map(({ name }) => [name, name]);
  if (lost === "choice")
    return schema.choices(schema.field(within, path.at(-1) ?? "")?.type.name ?? "").map((word) => [word, spell(word)]);
  const records = gear ? schema.recordsMarked("gear") : schema.recordsMarked("actor", "target");
  const names = lost === "record" ? records : schema.fields(within).map(({ name }) => name);
  return names.filter((name) => name !== "name").map((name) => [name, label(name)]);
}

async function submit() {
  const schema = await loadSchema();
  /** @type {StatChange[]} */
  const changes = [];
  for (const orphan of await findOrphans(schema)) {
    const choice = menus.get(whatWasLost(orphan))?.value;
    if (choice) changes.push(...(choice === DROP ? [dropping(orphan)] : await moving(schema, orphan, choice)));
  }
  await saveChanges(changes, []);
}

/**
 * @param {Orphan} orphan
 * @returns {StatChange}
 */
const dropping = ({ holder, record, gear, path, value }) =>
  path.length
    ? { holder, record, gear, edits: [{ path, was: value }] }
    : { holder, record, gear, edits: [], remove: true };

/**
 * @param {Schema} schema
 * @param {Orphan} orphan
 * @param {string} place
 * @returns {Promise<StatChange[]>}
 */
async function moving(schema, orphan, place) {
  const { holder, who, record, gear, lost, path, value } = orphan;
  if (lost === "entry" || lost === "choice")
    return [{ holder, record, gear, edits: [{ path, was: value, value: place }] }];
  const part = lost === "field" ? { record, gear } : { record: place, gear: gear && "" };
  const edits =
    lost === "field"
      ? [{ path: path.with(-1, place), value }]
      : Object.entries(value).map(([name, each]) => ({ path: [name], value: each }));
  const now = part.gear === "" ? {} : await new ActorState(schema, requireHolder(holder).actor).values(part);
  for (const edit of edits) {
    const taken = valueAt(now, edit.path);
    if (taken === undefined || taken === edit.value) continue;
    const what = `${who} already has ${label(edit.path.join("."))} ${spell(taken)}.`;
    throw mistake(`${what} To use ${spell(edit.value)}, put it in that token's Stats.`);
  }
  // A whole record moves as it is, and its own strays are then listed in their turn.
  if (lost === "field")
    await requireReadable(record, withEdits({}, edits)).catch((error) => {
      throw mistake(`${who}: ${inLabels(list, error)}`);
    });
  return [dropping(orphan), { holder, ...part, name: gear, edits }];
}

// An order's gear: asking what an item lacks, and taking up something from the catalogue.

import { carriedBy } from "../actors/items.mjs";
import { ActorState } from "../actors/state.mjs";
import { findToken, owns } from "../actors/tokens.mjs";
import { mistake } from "../notices.mjs";
import { inputMarked } from "../selection.mjs";
import { el, label } from "../common/dom.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { atPlace } from "../common/places.mjs";
import { isMarked } from "../common/schema.mjs";
import { openGear } from "./gear.mjs";
import { doubtsAbout, itemAt, openItem, upkeepFor } from "./item.mjs";
import { pressable } from "./panel.mjs";
import { saveChanges } from "./record-form.mjs";

/** @typedef {import("../common/schema.mjs").Schema} Schema */
/** @typedef {{path: string, holder: string, part: import("../actors/state.mjs").Part}} Used */

/**
 * @param {Schema} schema
 * @param {string | null} token
 * @param {Protocol.Slot} slot
 * @param {unknown} name
 */
async function carriedAs(schema, token, slot, name) {
  const actor = token && isMarked(slot, "gear") && findToken(token)?.actor;
  const carried = actor ? carriedBy(actor, slot.type.name) : [];
  const meant = typeof name === "string" && (await schema.match(name, carried.map(({ gear }) => gear)));
  return carried.find(({ gear }) => gear === meant);
}

/**
 * Sends an order once its items are settled. A failure that names a field of one is put to its owner, and the
 * order is sent again.
 * @template Result
 * @param {Schema} schema
 * @param {Table.Order} order
 * @param {() => Promise<Result>} send
 */
export async function withItemsSettled(schema, order, send) {
  const wielded = await wieldedIn(schema, order);
  for (const { holder, part } of wielded) {
    const doubts = await doubtsAbout(schema, itemAt(schema, holder, part));
    if (doubts.length && !(await openItem(schema, holder, part))) throw mistake(`${part.gear}: ${doubts[0].text}`);
  }
  for (;;) {
    try {
      return await send();
    } catch (error) {
      const used = [...wielded, ...wornIn(schema, order)].find(({ path }) => isAbout(error, path));
      if (!used) throw error;
      const why = itemAt(schema, used.holder, used.part).mayNotBeWorn ? "" : inWords(error, used.path);
      if (!(await openItem(schema, used.holder, used.part, why))) throw error;
    }
  }
}

/**
 * A refusal asks for a field by its path, as in "Give gear.weight".
 * @param {unknown} error
 * @param {string} path
 */
const isAbout = (error, path) =>
  error instanceof BridgeError && (error.path?.startsWith(`${path}.`) || pathsUnder(path).test(explain(error)));

/** @param {string} path */
const pathsUnder = (path) => new RegExp(`(?<![\\w.])\`?${path.replaceAll(".", "\\.")}\\.(\\w+)\`?`, "g");

/**
 * A failure's advice is about requests, so only its message is shown.
 * @param {any} error
 * @param {string} path
 */
const inWords = (error, path) =>
  String(error.reasons ? explain(error) : error.message).replace(pathsUnder(path), (_, field) => label(field));

/**
 * @param {Schema} schema
 * @param {Table.Order} order
 * @returns {Promise<Used[]>}
 */
async function wieldedIn(schema, { action, actor: holder, inputs }) {
  const found = [];
  for (const slot of schema.action(action).inputs) {
    const part = await carriedAs(schema, holder, slot, inputs[slot.name]);
    if (holder && part?.item && owns(game.user, holder)) found.push({ path: slot.name, holder, part });
  }
  return found;
}

/**
 * @param {Schema} schema
 * @param {Table.Order} order
 * @returns {Used[]}
 */
function wornIn(schema, { action, actor, targets }) {
  const [acting, targeted] = [inputMarked(schema.action(action), "actor"), inputMarked(schema.action(action), "target")];
  const parties = [
    { slot: acting, holder: actor, place: null },
    ...targets.map((holder, index) => ({ slot: targeted, holder, place: targets.length > 1 ? index + 1 : null })),
  ];
  return parties.flatMap(({ slot, holder, place }) => {
    const wearer = holder && owns(game.user, holder) && findToken(holder)?.actor;
    if (!slot || !wearer) return [];
    const worn = [...new ActorState(schema, wearer).worn({ record: slot.type.name ?? "" })];
    return worn.map(([field, [{ part }]]) => ({ path: `${atPlace(slot.name, place)}.${field}`, holder, part }));
  });
}

/** Beneath a dialog's box for gear: a button that opens what is carried, or takes up what is not. */
export class GearButton {
  element = el("div", { class: "hb-buttons hb-tools hb-own-gear" });
  #drawn = "";
  #schema;
  #slot;
  #token;

  /**
   * @param {Schema} schema
   * @param {Protocol.Slot} slot
   * @param {string} token
   */
  constructor(schema, slot, token) {
    this.#schema = schema;
    this.#slot = slot;
    this.#token = token;
  }

  /** @param {unknown} name What the box holds. */
  async draw(name) {
    const [schema, holder] = [this.#schema, this.#token];
    const part = await carriedAs(schema, holder, this.#slot, name);
    const entry = !part && typeof name === "string" && (await schema.entry(this.#slot.type.name, name));
    const text = part ? `Edit ${part.gear}…` : entry ? `Carry ${entry.name}` : "";
    if (text === this.#drawn) return;
    this.#drawn = text;
    const open = async () => {
      if (part) return part.item ? openItem(schema, holder, part) : openGear(schema, [holder], part);
      if (entry) await this.#carry(entry);
      return this.draw(name);
    };
    this.element.replaceChildren(...(text ? [pressable(text, open)] : []));
  }

  /** @param {Protocol.Entry} entry */
  async #carry({ record, name }) {
    const edits = [{ path: ["from"], value: name }, ...(await upkeepFor(record, { from: name }))];
    await saveChanges([{ holder: this.#token, record, gear: "", name, edits }], []);
  }
}

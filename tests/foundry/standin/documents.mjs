// @ts-nocheck
import { prepared } from "./systems.mjs";
import { Hooks, query, utils, VERSION, world, write } from "./world.mjs";

const [made, kinds] = [new Map(), new Map()];
const isObject = (value) => value?.constructor === Object;

function merged(base, changes) {
  const result = structuredClone(base);
  for (const [key, value] of Object.entries(changes)) {
    result[key] =
      isObject(value) && isObject(result[key]) ? merged(result[key], value) : structuredClone(value);
  }
  return result;
}

export function fromUuidSync(uuid) {
  if (!world.documents[uuid]) return null;
  if (!made.has(uuid) && KINDS[kindOf(uuid)]) made.set(uuid, new KINDS[kindOf(uuid)](uuid));
  return made.get(uuid) ?? null;
}

function kindOf(uuid) {
  if (!kinds.has(uuid)) kinds.set(uuid, uuid.split(".").at(-2));
  return kinds.get(uuid);
}

/** A deleted document keeps its last data. One that is later made under its UUID is another. */
export function deleted(uuid, source) {
  const document = made.get(uuid) ?? new Document(uuid);
  if (!uuid.startsWith("Combat.")) return document;
  made.delete(uuid);
  return Object.defineProperty(document, "_source", { value: source });
}

export function forgetAllButUsers() {
  for (const uuid of made.keys()) if (!uuid.startsWith("User.")) made.delete(uuid);
}

export class Collection {
  #kind;
  #parent;
  constructor(kind, parent = "") {
    this.#kind = kind;
    this.#parent = parent;
  }
  get contents() {
    return Object.keys(world.documents)
      .filter((uuid) => kindOf(uuid) === this.#kind && uuid.startsWith(this.#parent))
      .map(fromUuidSync);
  }
  get(id) {
    return this.contents.find((document) => document.id === id);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
}

export class Users extends Collection {
  get activeGM() {
    return this.filter((user) => user.active && user.isGM).sort((a, b) => b.role - a.role)[0] ?? null;
  }
}

export class Document {
  constructor(uuid) {
    this.uuid = uuid;
  }
  get _source() {
    return world.documents[this.uuid] ?? {};
  }
  get id() {
    return this.uuid.slice(this.uuid.lastIndexOf(".") + 1);
  }
  getFlag(scope, key) {
    return utils.getProperty(this._source.flags?.[checked(scope)], key);
  }
  setFlag(scope, key, value) {
    return this.update({ flags: { [checked(scope)]: { [key]: value } } });
  }
  async update(changes) {
    return write(this.uuid, changes).then(() => this);
  }
}

function checked(scope) {
  if (!["core", "world"].includes(scope) && !game.modules.get(scope))
    throw new Error(`Flag scope "${scope}" is not valid`);
  return scope;
}

async function create(kind, { _id, ...data }, { keepId } = {}) {
  const uuid = `${kind}.${(keepId && _id) || utils.randomID()}`;
  await write(uuid, { author: game.user.id, ...data }, true);
  return fromUuidSync(uuid);
}

export class User extends Document {
  targets = new Set();
  character = null;
  get name() {
    return this._source.name;
  }
  get role() {
    return this._source.role;
  }
  get isGM() {
    return this.role >= 3;
  }
  get isSelf() {
    return this.id === query.get("user");
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get active() {
    return world.active.includes(this.id);
  }
}

export class Actor extends Document {
  #token;
  #merged;
  /** With a token, it is that unlinked token's actor: the base actor under the token's own changes. */
  constructor(uuid, token) {
    super(uuid);
    this.#token = token;
  }
  get _source() {
    if (!this.#token) return super._source;
    const [base, { delta }] = [world.documents[`Actor.${this.id}`], this.#token._source];
    if (!this.#merged || this.#merged.base !== base || this.#merged.delta !== delta)
      this.#merged = { base, delta, source: merged(base ?? {}, delta ?? {}) };
    return this.#merged.source;
  }
  get name() {
    return this._source.name;
  }
  get type() {
    return this._source.type;
  }
  get system() {
    return prepared(this);
  }
  get items() {
    return new Items(this);
  }
  get statuses() {
    return new Set(this._source.statuses);
  }
  get effects() {
    return [...this.statuses].map((id) => new ActiveEffect(this, id));
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
  getDependentTokens() {
    return new Collection("Token").filter(({ actor }) => actor?.id === this.id);
  }
  getActiveTokens() {
    return this.getDependentTokens().map((token) => new Token(token));
  }
  testUserPermission(user, level) {
    return user.isGM || this._source.ownership?.[user.id] >= CONST.DOCUMENT_OWNERSHIP_LEVELS[level];
  }
  async update(changes) {
    return this.#token ? this.#token.update({ delta: changes }).then(() => this) : super.update(changes);
  }
  async toggleStatusEffect(id, { active } = {}) {
    const known = VERSION < 14 ? CONFIG.statusEffects.find((each) => each.id === id) : CONFIG.statusEffects[id];
    if (!known) throw new Error(`Invalid status ID "${id}"`);
    const statuses = new Set(this._source.statuses);
    if (active ?? !statuses.has(id)) statuses.add(id);
    else statuses.delete(id);
    await this.update({ statuses: [...statuses], captions: { [id]: known.name } });
    if (statuses.has(id)) Hooks.callAll("createActiveEffect", { parent: this }, {}, game.user.id);
  }
}

export class ActiveEffect {
  constructor(actor, id) {
    this.parent = actor;
    this.statuses = new Set([id]);
    this.name = actor._source.captions?.[id] ?? id;
  }
  update({ name }) {
    return this.parent.update({ captions: { [[...this.statuses][0]]: name } });
  }
}

class Items extends Collection {
  #actor;
  constructor(actor) {
    super();
    this.#actor = actor;
  }
  get contents() {
    return (this.#actor._source.items ?? []).map(({ _id }) => new Item(this.#actor, _id));
  }
}

export class Item extends Document {
  constructor(actor, id) {
    super(`${actor.uuid}.Item.${id}`);
    this.parent = actor;
  }
  get _source() {
    return this.parent._source.items.find(({ _id }) => _id === this.id);
  }
  get name() {
    return this._source.name;
  }
  get type() {
    return this._source.type;
  }
  get system() {
    return this._source.system;
  }
  async update(changes) {
    const nested = ([path, value]) => path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
    const source = Object.entries(changes).map(nested).reduce(merged, this._source);
    const items = this.parent._source.items.map((item) => (item._id === this.id ? source : item));
    return this.parent.update({ items }).then(() => this);
  }
}

const SQUARE = 100;

/** It measures in straight lines, as a scene with no grid does. */
export class Scene extends Document {
  get grid() {
    const { distance = 5, units = "" } = this._source.grid ?? {};
    const across = (from, to) => (Math.hypot(to.x - from.x, to.y - from.y) / SQUARE) * distance;
    const measurePath = ([from, to]) => ({ distance: Math.hypot(across(from, to), to.elevation - from.elevation) });
    return { units, measurePath };
  }
}

export class TokenDocument extends Document {
  get name() {
    return this._source.name;
  }
  get hidden() {
    return Boolean(this._source.hidden);
  }
  get disposition() {
    return this._source.disposition ?? CONST.TOKEN_DISPOSITIONS.HOSTILE;
  }
  get parent() {
    return fromUuidSync("Scene.map") ?? new Scene("Scene.map");
  }
  getCenterPoint() {
    const { x = 0, y = 0, elevation = 0 } = this._source;
    return { x: x + SQUARE / 2, y: y + SQUARE / 2, elevation };
  }
  get displayName() {
    return this._source.displayName;
  }
  get actor() {
    const { actorLink, actorId } = this._source;
    return actorLink ? fromUuidSync(`Actor.${actorId}`) : new Actor(`${this.uuid}.Actor.${actorId}`, this);
  }
}

export class Token {
  constructor(document) {
    this.document = document;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
}

export class Macro extends Document {
  static create(data) {
    return create("Macro", data);
  }
  get name() {
    return this._source.name;
  }
  get command() {
    return this._source.command;
  }
  execute() {
    return execute(this.command);
  }
}

export function execute(command) {
  const [token] = canvas.tokens.controlled;
  const body = new (async () => {}).constructor("speaker", "actor", "token", "character", "scope", command);
  return body(ChatMessage.getSpeaker({ token }), token?.actor, token, null, {});
}

const [OPTION, ...MODES] =
  VERSION < 14
    ? ["rollMode", "publicroll", "gmroll", "blindroll", "selfroll"]
    : ["messageMode", "public", "gm", "blind", "self"];

export const modeSetting = { key: OPTION, modes: MODES };

function applyMode(data, mode) {
  const place = MODES.indexOf(mode === "roll" ? game.settings.get("core", OPTION) : mode);
  const gms = data.whisper?.length
    ? data.whisper
    : game.users.filter((user) => user.isGM).map((user) => user.id);
  return Object.assign(data, { whisper: [[], gms, gms, [game.user.id]][place] ?? [], blind: place === 2 });
}

export class ChatMessage extends Document {
  static getSpeaker({ token } = {}) {
    return { alias: token?.name ?? game.user.name };
  }
  static applyRollMode(data, mode) {
    return applyMode(data, mode);
  }
  static create(data, options = {}) {
    // A roll that is whispered to nobody takes the mode that its author has chosen, unless it is given one.
    const takesMode = data.rolls?.length && (options[OPTION] || !data.whisper?.length);
    const addressed = takesMode ? applyMode({ ...data }, options[OPTION] ?? "roll") : data;
    return create("ChatMessage", addressed, options);
  }
  get author() {
    return game.users.get(this._source.author);
  }
  get rolls() {
    return this._source.rolls ?? [];
  }
  get visible() {
    return this.rolls.length > 0 || this.isContentVisible;
  }
  get isContentVisible() {
    const { whisper = [], blind } = this._source;
    return !whisper.length || whisper.includes(game.user.id) || (this.author.isSelf && !blind);
  }
}

// The one thing offered that the typings, which are of version 13, do not declare.
if (VERSION >= 14) Object.assign(ChatMessage, { applyMode });

export class Roll {
  static fromData(data) {
    const dice = data.terms.filter((term) => term.class === "Die");
    const possible = dice.every((die) =>
      die.results.every(({ result }) => result >= 1 && result <= die.faces),
    );
    if (![data, ...data.terms].every((part) => part.evaluated) || !possible)
      throw new Error("Not an evaluated roll");
    return Object.assign(new Roll(), data);
  }
}

export const KINDS = { User, Actor, Scene, Token: TokenDocument, Macro, ChatMessage };

// @ts-nocheck
// Combats, and the sidebar's tracker.
import { Collection, Document, fromUuidSync, KINDS } from "./documents.mjs";
import { Hooks } from "./world.mjs";

export class Combatant extends Document {
  get token() {
    return fromUuidSync(this._source.token);
  }
  get name() {
    return this.token?.name ?? "Unknown";
  }
  get initiative() {
    return this._source.initiative ?? null;
  }
  get hidden() {
    return Boolean(this._source.hidden);
  }
  get isDefeated() {
    return Boolean(this._source.defeated || this.token?.actor?.statuses.has("dead"));
  }
  get isOwner() {
    return game.user.isGM || Boolean(this.token?.actor?.testUserPermission(game.user, "OWNER"));
  }
  get visible() {
    return !this.hidden || this.isOwner;
  }
}

export class Combat extends Document {
  get round() {
    return this._source.round;
  }
  get turn() {
    return this._source.turn ?? null;
  }
  get combatants() {
    return new Collection("Combatant", `${this.uuid}.`);
  }
  get turns() {
    return this.combatants.contents.sort((a, b) => (b.initiative ?? -1e9) - (a.initiative ?? -1e9));
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }
  nextRound() {
    return this.update({ round: this.round + 1, turn: this.turn === null ? null : 0 });
  }
  previousRound() {
    return this.update({ round: Math.max(this.round - 1, 0), turn: this.round > 1 ? this.turns.length - 1 : null });
  }
  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return turn < this.turns.length ? this.update({ turn }) : this.nextRound();
  }
  previousTurn() {
    return this.turn ? this.update({ turn: this.turn - 1 }) : this.previousRound();
  }
  async rollInitiative(ids) {
    for (const id of [ids].flat()) await this.combatants.get(id).update({ initiative: 10 });
    return this;
  }
}

Object.assign(KINDS, { Combatant });
Object.defineProperty(KINDS, "Combat", { get: () => CONFIG.Combat.documentClass });

const CONTROLS = {
  startCombat: "Begin Combat",
  previousRound: "Previous Round",
  previousTurn: "Previous Turn",
  nextTurn: "Next Turn",
  nextRound: "Next Round",
};

function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function row(combat, combatant) {
  const { id, name, initiative } = combatant;
  const item = made(
    "li",
    { className: combatant === combat.combatant ? "combatant active" : "combatant" },
    made("div", { className: "token-name" }, made("strong", { className: "name" }, name)),
    made("div", { className: "token-initiative" }, String(initiative ?? "")),
  );
  item.dataset.combatantId = id;
  return item;
}

/** A player has one button, and only in their own turn. */
function controls(combat) {
  const offered = Object.keys(CONTROLS).filter((action) =>
    game.user.isGM ? (action === "startCombat") === !combat.round : action === "nextTurn" && combat.combatant?.isOwner,
  );
  return offered.map((action) => made("button", { onclick: () => combat[action]() }, CONTROLS[action]));
}

export class CombatTracker {
  get viewed() {
    return game.combats.contents[0] ?? null;
  }
  async render() {
    const [combat, html] = [this.viewed, document.querySelector("#combat")];
    const [title, list, footer] = ["strong", "ol", "nav"].map((part) => html.querySelector(part));
    html.hidden = !combat;
    title.textContent = `Round ${combat?.round}`;
    list.replaceChildren(...(combat?.turns ?? []).filter(({ visible }) => visible).map((each) => row(combat, each)));
    footer.replaceChildren(...(combat ? controls(combat) : []));
    Hooks.callAll("renderCombatTracker", this, html, {}, {});
    return this;
  }
}

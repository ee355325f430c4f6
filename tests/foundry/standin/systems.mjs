// @ts-nocheck
// What game systems do to an actor's numbers, as far as the presets read them. Written from reading their sources.

import { Hooks } from "./world.mjs";

const between = (least, value, most) => Math.max(least, Math.min(value, most));
const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);

const SYSTEMS = {
  /** Skills raise attributes, and both ends of a pool. A pool that has a bonus is shown from 0 to its maximum. */
  "rifts-megaverse"({ attributes, resources, combat }, { items }) {
    const bonus = (group, key) => sum(items.contents.map(({ system }) => system.effects?.[group]?.[key]));
    for (const [key, attribute] of Object.entries(attributes)) attribute.value += bonus("attributes", key);
    for (const [key, pool] of Object.entries(resources).filter(([key]) => bonus("resources", key))) {
      pool.max += bonus("resources", key);
      pool.value = between(0, pool.value + bonus("resources", key), pool.max);
    }
    combat.derived = {
      parryTotal: combat.parryMod + bonus("combat", "parry"),
      dodgeTotal: combat.dodgeMod + bonus("combat", "dodge"),
    };
  },

  /** Only characters get totals. */
  rifts({ attributes, combat }, { type }) {
    if (type !== "character") return;
    const prowess = Math.max(0, Math.floor((attributes.pp.value - 14) / 2));
    Object.assign(combat, { parryTotal: combat.parryBonus + prowess, dodgeTotal: combat.dodgeBonus + prowess });
  },

  "palladium-universal": (system, actor) => (system.mutation ? universal1(system, actor) : universal02(system)),

  /** Attributes of type Resource are kept in their range, whose ends default to 0. Health is not. */
  worldbuilding({ attributes = {} }) {
    for (const each of Object.values(attributes).filter(({ dtype }) => dtype === "Resource"))
      each.value = between(each.min ?? 0, each.value, each.max ?? 0);
  },
};

function universal1({ attributes, health, combat }, { items, statuses }) {
  const effects = items.contents.flatMap(({ system }) => system.effects ?? []);
  const bonus = (target) => sum(effects.filter((each) => each.target === target).map(({ value }) => value));
  for (const [key, each] of Object.entries(attributes))
    each.total = each.value + each.mod + bonus(`attributes.${key}`);
  const ofItsSize = 30;
  health.sdc.max = ofItsSize + health.sdc.bonus + bonus("sdc");
  const worn = items.find(({ system }) => system.armorType === "body" && system.equipped);
  const { ar, sdc } = worn?.system ?? health.armor;
  health.armor.active = { ar, sdc };
  const total = (key) => (statuses.has("stunned") ? 0 : combat.mod[key] + bonus(`combat.${key}`));
  combat.totals = { parry: total("parry"), dodge: total("dodge") };
}

function universal02({ attributes, health }) {
  for (const each of Object.values(attributes)) each.total = each.value + each.bonus;
  for (const pool of [health.hp, health.sdc, health.mdc]) pool.value = Math.min(pool.value, pool.max);
}

export function prepared(actor) {
  const system = structuredClone(actor._source.system);
  if (system && Object.keys(system).length) SYSTEMS[game.system.id]?.(system, actor);
  return system;
}

/** Palladium Universal 1.x takes a hit point every fourth round from whoever has its `bleeding`. */
export function runSystems() {
  Hooks.on("updateCombat", (combat, { round }) => {
    if (game.system.id !== "palladium-universal" || !game.user.isActiveGM || round % 4 !== 1) return;
    for (const { actor } of combat.combatants.contents.map(({ token }) => token)) {
      if (actor.statuses.has("bleeding"))
        actor.update({ "system.health.hp.value": actor.system.health.hp.value - 1 });
    }
  });
}

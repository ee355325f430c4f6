// Rolls are built from their faces. Foundry would read the pack's 1D4x10 as an exploding die.

/** @typedef {{face: number, sides: number, kind: string, isDropped: boolean, isExtra: boolean}} Thrown */

/**
 * @param {Protocol.Roll[]} rolls
 * @returns {any[]} Only those with dice, since Dice So Nice stops at a roll that has none.
 */
export function foundryRolls(rolls) {
  const thrown = rolls.map(showableDice).filter((dice) => dice.length);
  return thrown.map((dice) => foundry.dice.Roll.fromData(rollData(dice)));
}

/**
 * A die with faces of its own is thrown as the plain die of its size, if that has the face.
 * @param {Protocol.Roll} roll
 * @returns {Thrown[]}
 */
function showableDice({ faces, sides, kinds, dropped = [], extra = [] }) {
  return (faces ?? []).flatMap((face, index) => {
    const [size, isFudge] = [sides?.[index] ?? 0, kinds?.[index] === "DF"];
    if (!isFudge && (face < 1 || face > size)) return [];
    const kind = isFudge ? "df" : `d${size}`;
    return { face, sides: size, kind, isDropped: dropped.includes(index), isExtra: extra.includes(index) };
  });
}

/**
 * @param {Thrown[]} dice
 * @returns {any}
 */
function rollData(dice) {
  const byKind = [...Map.groupBy(dice, ({ kind }) => kind)];
  const terms = byKind.map(([, alike]) => termData(alike));
  const plus = { class: "OperatorTerm", operator: "+", options: {}, evaluated: true };
  return {
    class: "Roll",
    formula: byKind.map(([kind], index) => terms[index].number + kind).join(" + "),
    terms: terms.flatMap((term) => [{ ...plus }, term]).slice(1),
    total: dice.reduce((sum, { face, isDropped }) => sum + (isDropped ? 0 : face), 0),
    dice: [],
    options: {},
    evaluated: true,
  };
}

/**
 * As in Foundry's own rolls, the results past `number` are those of rerolls and explosions.
 * @param {Thrown[]} dice All of one kind.
 */
function termData(dice) {
  const first = dice.filter(({ isExtra }) => !isExtra);
  const results = [...first, ...dice.filter(({ isExtra }) => isExtra)].map(({ face, isDropped }) => ({
    result: face,
    active: !isDropped,
    ...(isDropped && { discarded: true }),
  }));
  return {
    class: dice[0].kind === "df" ? "FateDie" : "Die",
    number: first.length || 1,
    faces: dice[0].sides,
    modifiers: [],
    results,
    options: {},
    evaluated: true,
  };
}

// Rolls are built from their faces. Foundry would read the pack's 1D4x10 as an exploding die.

/**
 * @param {Protocol.Roll[]} rolls
 * @returns {any[]} Only those with dice, since Dice So Nice stops at a roll that has none.
 */
export function foundryRolls(rolls) {
  return rolls.filter(({ faces }) => faces?.length).map((roll) => foundry.dice.Roll.fromData(rollData(roll)));
}

/**
 * @param {Protocol.Roll} roll
 * @returns {any}
 */
function rollData({ faces, sides }) {
  const bySides = Map.groupBy(faces ?? [], (_, index) => sides?.[index]);
  const dice = [...bySides].map(([size, shown]) => ({
    class: "Die",
    number: shown.length,
    faces: size,
    modifiers: [],
    results: shown.map((result) => ({ result, active: true })),
    options: {},
    evaluated: true,
  }));
  const plus = { class: "OperatorTerm", operator: "+", options: {}, evaluated: true };
  return {
    class: "Roll",
    formula: dice.map((die) => `${die.number}d${die.faces}`).join(" + "),
    terms: dice.flatMap((die) => [{ ...plus }, die]).slice(1),
    total: faces?.reduce((sum, face) => sum + face, 0),
    dice: [],
    options: {},
    evaluated: true,
  };
}

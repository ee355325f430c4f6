/** @type {Map<string, Promise<unknown>>} */
const lastInLine = new Map();

/**
 * Runs work once everything queued earlier under any of these names has ended.
 * @template Result
 * @param {string[]} names
 * @param {() => Promise<Result>} work
 */
export function inTurn(names, work) {
  const result = Promise.allSettled(names.map((name) => lastInLine.get(name))).then(work);
  for (const name of names) lastInLine.set(name, result);
  return result.finally(() => {
    for (const name of names) if (lastInLine.get(name) === result) lastInLine.delete(name);
  });
}

/**
 * One card may lead to any other being resolved again, so all that reads stats for a card, or writes them, takes turns.
 * @template Result
 * @param {() => Promise<Result>} work
 */
export const inCardsTurn = (work) => inTurn(["cards"], work);

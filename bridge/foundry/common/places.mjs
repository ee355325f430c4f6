// With several targets, a name says whose it is: `hit@2`, `target@2.health`. Only this file knows how.

/**
 * @param {string} path
 * @returns {{name: string, place: number | null}} Places count from 1.
 */
export function splitPlace(path) {
  const found = /@(\d+)/.exec(path);
  return found ? { name: path.replace(found[0], ""), place: Number(found[1]) } : { name: path, place: null };
}

/** @param {string} path */
export const unplaced = (path) => splitPlace(path).name;

/**
 * The inverse of `splitPlace`.
 * @param {string} name
 * @param {number | null} [place]
 */
export const atPlace = (name, place) => (place ? name.replace(/^[^.]*/, `$&@${place}`) : name);

/** Places in a text. The bridge counts characters by line, and the page counts UTF-16 units from the start. */

/** @typedef {{start: number, end: number}} Extent */

/**
 * @param {string} text
 * @returns {(stretch: Protocol.Stretch) => Extent}
 */
export function extentsIn(text) {
  const lines = text.split("\n");
  let next = 0;
  const starts = lines.map(({ length }) => (next += length + 1) - length - 1);
  /** @type {(line: number, column: number) => number} */
  const offset = (line, column) =>
    line > lines.length ? text.length : starts[line - 1] + [...lines[line - 1]].slice(0, column - 1).join("").length;
  return ({ line, column, end_line, end_column }) => ({ start: offset(line, column), end: offset(end_line, end_column) });
}

/**
 * @param {string} text
 * @param {number} offset
 */
export function placeIn(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: [...lines[lines.length - 1]].length + 1 };
}

/**
 * Where two texts differ: from `start` to `was` in the first, and to `end` in the second.
 * @param {ArrayLike<string>} before
 * @param {ArrayLike<string>} after
 */
export function difference(before, after) {
  let [start, was, end] = [0, before.length, after.length];
  while (start < was && start < end && before[start] === after[start]) start++;
  while (was > start && end > start && before[was - 1] === after[end - 1]) [was, end] = [was - 1, end - 1];
  return { start, was, end };
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean} True also for a number and its text, such as +1,200, which some sheets store.
 */
export function sameValue(a, b) {
  if (a == null || b == null) return a == null && b == null;
  if (typeof a !== "object" || typeof b !== "object") return plain(a) === plain(b);
  const [first, second] = /** @type {Protocol.Values[]} */ ([a, b]);
  return Object.keys({ ...first, ...second }).every((name) => sameValue(first[name], second[name]));
}

/** @param {unknown} value */
const plain = (value) =>
  String(value)
    .replace(/^\+|\s|,(?=\d{3}\b)/g, "")
    .toLowerCase();

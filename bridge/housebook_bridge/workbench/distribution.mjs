/** Exact odds, as the bridge sends them, turned into what a chart needs. */

/** @typedef {Record<string, string>} Distribution Each value's chance, as a fraction. */
/** @typedef {{label: string, now: number, before: number}} Bar */

const MOST_COLUMNS = 48;
const THIN_TAIL = 0.0005;
const NUMBER = /^-?\d+(\/\d+)?$/;
const WORDS = new Map([["true", "yes"], ["false", "no"], ["null", "nothing"]]);

/**
 * Open-ended dice give denominators too large for a float, so the division is done first.
 * @param {string} fraction
 */
export function toNumber(fraction) {
  const [top = "0", bottom = "1"] = fraction.split("/");
  const scaled = Number((BigInt(top) * 10n ** 15n) / BigInt(bottom)) / 1e15;
  return scaled === 0 && top !== "0" ? Number.MIN_VALUE : scaled;
}

/**
 * Never rounds something possible to 0%, or something uncertain to 100%.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1 - 1e-12) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/**
 * Null unless every value is a number.
 * @param {Distribution} distribution
 */
export function mean(distribution) {
  const entries = Object.entries(distribution);
  if (!entries.every(([value]) => NUMBER.test(value))) return null;
  return entries.reduce((sum, [value, chance]) => sum + toNumber(value) * toNumber(chance), 0);
}

/**
 * One bar for each value that either distribution can take.
 * @param {Distribution} now
 * @param {Distribution} before
 * @returns {Bar[]}
 */
export function barsByValue(now, before) {
  const [chancesNow, chancesBefore] = [new Map(Object.entries(now)), new Map(Object.entries(before))];
  return valuesOf(now, before).map((value) => ({
    label: WORDS.get(value) ?? value.replaceAll("_", " "),
    now: toNumber(chancesNow.get(value) ?? "0"),
    before: toNumber(chancesBefore.get(value) ?? "0"),
  }));
}

/**
 * Bars of equal width along a number line, or null if the values are few or not all whole numbers.
 * @param {Distribution} now
 * @param {Distribution} before
 * @returns {Bar[] | null}
 */
export function barsOnScale(now, before) {
  const values = valuesOf(now, before);
  if (values.length <= 6 || !values.every((value) => /^-?\d+$/.test(value))) return null;
  const [lowest, highest] = [Number(values[0]), Number(values.at(-1))];
  // Doubled damage is always even, and a bar for each odd value would leave a comb.
  const step = values.reduce((common, value) => divisor(common, Number(value) - lowest), 0);
  // Open-ended dice have long, thin tails, which go into the outermost bars.
  const isLong = (highest - lowest) / step >= MOST_COLUMNS;
  const ends = [values, values.toReversed()].map((order) => (isLong ? pastTail(order, now, before) : order[0]));
  const [low, high] = ends[0] === ends[1] ? [lowest, highest] : ends.map(Number);
  const width = step * Math.ceil(((high - low) / step + 1) / MOST_COLUMNS);
  const last = Math.floor((high - low) / width);
  const bars = Array.from({ length: last + 1 }, (_, place) => {
    const [from, to] = [low + place * width, Math.min(low + (place + 1) * width - step, high)];
    if (place === 0 && low > lowest) return { label: `${to} or less`, now: 0, before: 0 };
    if (place === last && high < highest) return { label: `${from} or more`, now: 0, before: 0 };
    return { label: from === to ? `${from}` : `${from} to ${to}`, now: 0, before: 0 };
  });
  for (const [side, distribution] of /** @type {const} */ ([["now", now], ["before", before]])) {
    for (const [value, chance] of Object.entries(distribution)) {
      bars[Math.max(0, Math.min(Math.floor((Number(value) - low) / width), last))][side] += toNumber(chance);
    }
  }
  return bars;
}

/**
 * The first of the values by which more than a thin tail has gone by.
 * @param {string[]} values
 * @param {Distribution[]} distributions
 */
function pastTail(values, ...distributions) {
  let passed = 0;
  const chanceOf = (/** @type {string} */ value) => Math.max(...distributions.map((each) => toNumber(each[value] ?? "0")));
  return values.find((value) => (passed += chanceOf(value)) > THIN_TAIL);
}

/** @param {Distribution[]} distributions */
function valuesOf(...distributions) {
  const values = [...new Set(distributions.flatMap(Object.keys))];
  const numbers = values.filter((value) => NUMBER.test(value)).sort((a, b) => toNumber(a) - toNumber(b));
  const words = values.filter((value) => !NUMBER.test(value));
  return [...words.filter((word) => word === "true"), ...words.filter((word) => word !== "true"), ...numbers];
}

/** @type {(a: number, b: number) => number} */
const divisor = (a, b) => (b === 0 ? a : divisor(b, a % b));

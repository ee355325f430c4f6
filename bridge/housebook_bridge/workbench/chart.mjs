/** One distribution as bars, made of plain elements so that it reflows and can be read aloud. */

import { el, label } from "/common/dom.mjs";
import { barsByValue, barsOnScale, mean, percent, toNumber } from "./distribution.mjs";

/** @typedef {import("./distribution.mjs").Distribution} Distribution */
/** @typedef {import("./distribution.mjs").Bar} Bar */

/**
 * @param {string} name
 * @param {Distribution} now
 * @param {Distribution | null} before
 * @param {HTMLElement | false} extra Goes in the caption.
 */
export function chart(name, now, before, extra) {
  const scale = barsOnScale(now, before ?? {});
  const caption = el("figcaption", {}, el("h3", {}, label(name)), extra, summary(now, before));
  const figure = el("figure", { class: scale && "wide", "data-of": name }, caption);
  const compared = before !== null;
  if (scale) {
    figure.append(histogram(scale, compared), el("details", {}, el("summary", {}, "Figures"), rows(scale, compared)));
  } else if (isYesNo(now)) {
    figure.append(meter({ now: toNumber(now.true ?? "0"), before: toNumber(before?.true ?? "0") }, compared));
  } else figure.append(rows(barsByValue(now, before ?? {}), compared));
  return figure;
}

/** @param {Distribution} distribution */
function isYesNo(distribution) {
  return Object.keys(distribution).every((value) => value === "true" || value === "false");
}

/**
 * @param {Distribution} now
 * @param {Distribution | null} before
 */
function summary(now, before) {
  const [figure, was] = [headline(now), before && headline(before)];
  if (!figure) return null;
  const change = was && was !== figure && el("span", { class: "was" }, `was ${was}`);
  return el("p", {}, el("strong", {}, figure), isYesNo(now) ? " " : " on average ", change);
}

/** @param {Distribution} distribution */
function headline(distribution) {
  if (isYesNo(distribution)) return percent(toNumber(distribution.true ?? "0"));
  const average = mean(distribution);
  return average === null ? null : average.toLocaleString("en", { maximumFractionDigits: 2 });
}

/**
 * @param {{now: number, before: number}} bar
 * @param {boolean} compared
 * @param {number} full The chance that fills the bar.
 */
function meter(bar, compared, full = 1) {
  const past = compared && bar.before > 0 && el("i", { class: "before" });
  const element = el("div", { class: "bar" }, el("i", { class: "now" }), past);
  element.style.setProperty("--share-now", String(Math.min(bar.now / full, 1)));
  element.style.setProperty("--share-before", String(Math.min(bar.before / full, 1)));
  return element;
}

/**
 * @param {Bar[]} bars
 * @param {boolean} compared
 */
function rows(bars, compared) {
  const lines = bars
    .filter((bar) => bar.now > 0 || bar.before > 0)
    .map((bar) => {
      const changed = compared && percent(bar.before) !== percent(bar.now);
      const was = changed && el("span", { class: "was" }, `was ${percent(bar.before)}`);
      const figures = el("td", {}, percent(bar.now), " ", was);
      return el("tr", {}, el("th", { scope: "row" }, bar.label), el("td", {}, meter(bar, compared)), figures);
    });
  return el("table", { class: "chances" }, lines);
}

/**
 * @param {Bar[]} bars
 * @param {boolean} compared
 */
function histogram(bars, compared) {
  const heights = bars.map((bar) => Math.max(bar.now, bar.before));
  const [tallest, second] = heights.toSorted((a, b) => b - a);
  // Every miss lands on one value, which would flatten the rest. That bar is drawn broken, with its figure.
  const full = tallest > second * 2 && second > 0 ? second * 1.3 : tallest;
  const every = Math.ceil(bars.length / 7);
  const columns = bars.map((bar, place) => {
    const figures = `${percent(bar.now)}${compared ? `, was ${percent(bar.before)}` : ""}`;
    return el(
      "div",
      { class: heights[place] > full ? "cut" : "", title: `${bar.label}: ${figures}` },
      place === heights.indexOf(tallest) && el("b", {}, percent(bar.now)),
      meter(bar, compared, full),
      place % every === 0 && el("small", {}, bar.label.split(" ")[0]),
    );
  });
  return el("div", { class: "histogram", "aria-hidden": "true" }, columns);
}

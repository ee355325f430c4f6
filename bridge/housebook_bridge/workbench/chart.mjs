/** One chart as bars, made of plain elements so that it reflows and can be read aloud. */

import { el } from "/common/dom.mjs";
import { named } from "./targets.mjs";

/** @typedef {Protocol.Chart["bars"][number]} Bar */

/** Shares of a histogram's height: where it is broken, and where the lower of two figures above that ends. */
const [BREAK, LOWER_TOP] = [0.8, 0.9];

/**
 * @param {string} name
 * @param {Protocol.Chart} data
 * @param {HTMLElement | false} extra Goes in the caption.
 */
export function chart(name, { kind, headline, was, bars }, extra) {
  const summary = headline && el("p", {}, el("strong", {}, headline), kind === "yes_no" ? " " : " on average ", earlier(was));
  const caption = el("figcaption", {}, el("h3", {}, named(name)), extra, summary);
  const figure = el("figure", { class: kind === "scale" && "wide", "data-of": name, "data-key": name }, caption);
  const possible = bars.filter(({ now, before }) => now || before);
  if (kind === "scale") figure.append(histogram(bars), el("details", {}, el("summary", {}, "Figures"), rows(possible)));
  else figure.append(kind === "yes_no" ? meter(bars[0].now, bars[0].before) : rows(possible));
  return figure;
}

/** @param {string | null} was */
export const earlier = (was) => was && el("span", { class: "was" }, `was ${was}`);

/**
 * @param {number} now A share of the bar's length.
 * @param {number | null} before
 */
export function meter(now, before) {
  const element = el("div", { class: "bar" }, el("i", { class: "now" }), before ? el("i", { class: "before" }) : null);
  element.style.setProperty("--share-now", String(now));
  element.style.setProperty("--share-before", String(before ?? 0));
  return element;
}

/** @param {Bar[]} bars */
export function rows(bars) {
  const lines = bars.map(({ label, now, before, text, was }) =>
    el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, meter(now, before)), el("td", {}, text, " ", earlier(was))),
  );
  return el("table", { class: "chances" }, lines);
}

/** @param {Bar[]} bars */
export function histogram(bars, mayBreak = true) {
  const heights = bars.map(({ now, before }) => Math.max(now, before ?? 0));
  const [tallest, second] = heights.toSorted((a, b) => b - a);
  // Every miss lands on one value, which would flatten the rest. That bar is drawn broken, with its figures.
  const isBroken = mayBreak && tallest > second * 2 && second > 0;
  const full = isBroken ? (second * 1.05) / BREAK : tallest;
  const every = Math.ceil(bars.length / 7);
  const columns = bars.map(({ label, now, before, text, was }, place) => {
    const isTallest = place === heights.indexOf(tallest);
    /** @param {number} chance */
    const share = (chance) => {
      if (!isBroken || chance / full <= BREAK) return chance / full;
      return was && chance < tallest ? LOWER_TOP : 1;
    };
    return el(
      "div",
      { class: isBroken && isTallest && "cut", title: `${label}: ${text}${was ? `, was ${was}` : ""}` },
      isTallest && el("b", { class: place < bars.length / 2 ? "early" : "late" }, text, earlier(was)),
      meter(share(now), before && share(before)),
      place % every === 0 && el("small", {}, label.split(" ")[0]),
    );
  });
  return el("div", { class: "histogram", "aria-hidden": "true" }, columns);
}

import { notify, reporting } from "../notices.mjs";
import { button, el } from "../common/dom.mjs";
import { BridgeError } from "../common/error.mjs";
import { boxIn, inLabels, pointAt } from "../common/problems.mjs";
import { watchers } from "./watching.mjs";

/** @typedef {import("../common/dom.mjs").Child} Child */

const { ApplicationV2 } = foundry.applications.api;
const [TOP, STAGGER] = [40, 36];

/** @type {Set<string>} */
const subjects = new Set();

/** A window around a live element. DialogV2 would copy the markup, and lose its listeners. */
export class Panel extends ApplicationV2 {
  #body;
  /** @type {PromiseWithResolvers<null>} */
  #closing = Promise.withResolvers();

  /**
   * @param {string} title
   * @param {HTMLElement} body
   */
  constructor(title, body) {
    // Foundry would centre it at its first height, and a form that then grows would leave the screen.
    const top = TOP + STAGGER * document.querySelectorAll(".application.housebook").length;
    super({ classes: ["housebook"], window: { title }, position: { width: 400, top } });
    this.#body = body;
    this.whenClosed = this.#closing.promise;
  }

  /** @override */
  async _renderHTML() {
    return this.#body;
  }

  /**
   * @override
   * @param {HTMLElement} body
   * @param {HTMLElement} content
   */
  _replaceHTML(body, content) {
    content.replaceChildren(body);
  }

  /** @override */
  _onClose() {
    this.#closing.resolve(null);
  }
}

/**
 * Shows a form until `submit` succeeds. A failure is shown in place, and nothing that was typed is lost.
 * @template Result
 * @param {object} form
 * @param {string} form.title
 * @param {Child[]} form.content
 * @param {string} form.verb
 * @param {() => Promise<Result>} form.submit
 * @param {Record<string, () => Promise<Result>>} [form.others] More buttons, by their text.
 * @param {boolean} [form.checksItself] A faulty box does not hold back `submit`.
 * @param {() => unknown} [form.read] Catches up with the stats: at first, and whenever they may have changed.
 * @returns {Promise<Result | null>} Null if the window was closed.
 */
export async function prompt({ title, content, verb, submit, others = {}, checksItself = false, read = () => {} }) {
  const problem = el("p", { class: "hb-problem", role: "alert", hidden: true });
  /** @type {Promise<Result | null> | null} */
  let outcome = null;
  let isClosed = false;

  async function follow() {
    try {
      await read();
    } catch (error) {
      // Such as a token that has been deleted. Anything else is reported when the form is sent.
      if (error instanceof BridgeError && error.code === "mistake" && !isClosed && !buttons.disabled) showFailure(error);
    }
  }

  /** @param {() => Promise<Result>} work */
  async function attempt(work) {
    buttons.disabled = problem.hidden = true;
    pointAt(body, null);
    const trial = Promise.resolve().then(work);
    outcome = trial.catch(() => null);
    await trial.then(() => panel.close(), showFailure);
    buttons.disabled = false;
  }

  /** @param {unknown} error */
  function showFailure(error) {
    if (isClosed) return notify("error", inLabels(body, error));
    const row = pointAt(body, error);
    row?.querySelector(".hb-problem")?.scrollIntoView({ block: "nearest" });
    if (row) boxIn(row)?.focus();
    problem.textContent = row ? "" : inLabels(body, error);
    problem.hidden = Boolean(row);
  }

  const buttons = el(
    "fieldset",
    { class: "hb-buttons" },
    el("button", { type: "submit", class: "hb-main", onclick: ignoreSecondClick }, verb),
    Object.entries(others).map(([text, work]) => pressable(text, () => attempt(work))),
  );
  const body = el("div", { class: "hb-scroll" }, content);
  const form = el("form", { novalidate: checksItself }, body, problem, buttons);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!buttons.disabled) attempt(submit);
  });
  // A browser cannot point at a faulty value behind a fold.
  form.addEventListener(
    "invalid",
    () => form.querySelectorAll("details:has(:invalid)").forEach(unfold),
    true,
  );
  const panel = new Panel(title, form);
  watchers.add(follow);
  try {
    await read();
    await panel.render({ force: true });
    await panel.whenClosed;
  } finally {
    watchers.delete(follow);
    isClosed = true;
  }
  return outcome;
}

/**
 * The second half of a double click would act twice, or press whatever has just taken the button's place.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail > 1) event.preventDefault();
  return event.defaultPrevented;
}

/**
 * A button that acts once on a double click, and reports a failure.
 * @param {string} text
 * @param {(event: MouseEvent) => unknown} work
 * @param {Record<string, unknown>} [attributes]
 */
export function pressable(text, work, attributes) {
  const onclick = (/** @type {MouseEvent} */ event) => ignoreSecondClick(event) || reporting(work)(event);
  return button(text, (event) => onclick(/** @type {MouseEvent} */ (event)), attributes);
}

/**
 * Opens a window unless it is open already, as after a double click on a macro.
 * @template Result
 * @param {unknown[]} subject Tells it from other windows.
 * @param {() => Promise<Result>} open Ends when the window closes.
 */
export async function unlessOpen(subject, open) {
  const name = JSON.stringify(subject);
  if (subjects.has(name)) return null;
  subjects.add(name);
  return open().finally(() => subjects.delete(name));
}

/** @param {Element} details */
const unfold = (details) => details.setAttribute("open", "");

/**
 * Foundry's settings menu wants a window class to render.
 * @param {() => unknown} open
 */
export function menuFor(open) {
  return class extends ApplicationV2 {
    /** @override */
    async render() {
      open();
      return this;
    }
  };
}

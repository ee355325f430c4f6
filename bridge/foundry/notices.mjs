import { BridgeError, explain } from "./common/error.mjs";

/** @param {string} message What the user should do differently. */
export const mistake = (message) => new BridgeError({ code: "mistake", message });

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/**
 * Wraps something that a user sets off, so that a failure is a notice and the result null.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result | Promise<Result>} work
 * @returns {(...args: Arguments) => Promise<Result | null>}
 */
export function reporting(work) {
  return async (...args) => {
    try {
      return await work(...args);
    } catch (error) {
      if (!(error instanceof BridgeError)) console.error("Housebook:", error);
      notify("error", explain(error));
      return null;
    }
  };
}

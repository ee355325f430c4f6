import { currentMode } from "./chat/audience.mjs";
import { loadSchema } from "./link/rules.mjs";
import { mistake, reporting } from "./notices.mjs";
import { actingToken, targetTokens, uuidOf } from "./selection.mjs";
import { placeOrder } from "./windows/action.mjs";
import { openSetup } from "./windows/setup.mjs";
import { openStats } from "./windows/stats.mjs";

/** @typedef {import("./selection.mjs").TokenLike} TokenLike */

/**
 * @typedef {object} RunOptions
 * @property {TokenLike | null} [actor] In place of the selected token.
 * @property {TokenLike[]} [targets] In place of the user's targets.
 * @property {Protocol.Values} [dice] Real dice, by the names of their rolls.
 * @property {Protocol.Values} [options] The pack's options, for this action only.
 * @property {boolean} [dialog] By default the dialog opens only if no inputs are given.
 */

/** Resolves an action. Gives the id of its chat message, or null if it failed or was cancelled. */
export const run = reporting(
  /**
   * @param {string} name
   * @param {Protocol.Values} [inputs]
   * @param {RunOptions} [more]
   */
  async (name, inputs, { actor, targets, dice = {}, options = {}, dialog = !inputs, ...unknown } = {}) => {
    const [stray] = Object.keys(unknown);
    if (stray) throw mistake(`run() has no "${stray}". It takes actor, targets, dice, options and dialog.`);
    const schema = await loadSchema();
    const action = schema.action(name);
    const order = {
      id: foundry.utils.randomID(),
      action: action.name,
      actor: actor === undefined ? actingToken(action) : actor && uuidOf(actor),
      targets: targets ? [...targets].map(uuidOf) : targetTokens(action),
      inputs: inputs ?? {},
      dice,
      options,
      mode: currentMode(),
    };
    return placeOrder(schema, order, { dialog });
  },
);

/** Opens the stat window for some tokens, by default the selected ones. */
export const editStats = reporting(
  /** @param {TokenLike[]} [tokens] */
  async (tokens = canvas.tokens?.controlled ?? []) => openStats(await loadSchema(), [...tokens].map(uuidOf)),
);

/** Opens the window for pairing and set-up. */
export const configure = reporting(openSetup);

// The button on a token's HUD.

import { currentMode } from "../chat/audience.mjs";
import { loadSchema } from "../link/rules.mjs";
import { status } from "../link/status.mjs";
import { inputMarked, targetTokens, uuidOf } from "../selection.mjs";
import { placeOrder } from "../windows/action.mjs";
import { lastChoices } from "../windows/last-choices.mjs";
import { pressable } from "../windows/panel.mjs";
import { el, label, spell } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";

/**
 * The pack's first usual action by one token on another.
 * @param {import("../common/schema.mjs").Schema} schema
 */
function mainAction({ actions }) {
  const aimed = actions.filter((each) => !each.repeats && inputMarked(each, "actor") && inputMarked(each, "target"));
  return aimed.find((action) => isMarked(action, "usual")) ?? aimed[0];
}

/**
 * @param {foundry.applications.hud.TokenHUD} hud
 * @param {HTMLElement} element
 */
export async function drawHudButton(hud, element) {
  const [token, column] = [hud.object, element.querySelector(".col.right")];
  if (!token?.actor || !column || !status().digest) return;
  // The status line already says why the rules cannot be had.
  const action = await loadSchema().then(mainAction, () => undefined);
  if (!action) return;
  const order = { action: action.name, actor: uuidOf(token) };
  const last = Object.values(lastChoices(order) ?? {}).map(spell).join(", ");
  const text = last ? `${label(action.name)}: ${last}. Shift-click to choose.` : `${label(action.name)}…`;
  // Foundry would read a tooltip of its own kind as HTML.
  const look = { class: "control-icon hb-hud", title: text, "aria-label": text };
  const control = pressable("", ({ shiftKey }) => act(order, !shiftKey), look);
  control.append(el("i", { class: "fa-solid fa-crosshairs", inert: true }));
  column.querySelector(".hb-hud")?.remove();
  column.append(control);
}

/**
 * @param {Pick<Table.Order, "action" | "actor">} start
 * @param {boolean} asLast
 */
async function act(start, asLast) {
  const schema = await loadSchema();
  const targets = targetTokens(schema.action(start.action));
  const order = { ...start, id: foundry.utils.randomID(), targets, inputs: {}, dice: {}, options: {}, mode: currentMode() };
  return placeOrder(schema, order, { dialog: true, asLast });
}

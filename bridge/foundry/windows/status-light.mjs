import { status } from "../link/status.mjs";
import { pressable } from "./panel.mjs";

export const STATUS_WORDS = {
  connected: "connected",
  "broken-rules": "mistake in the rules",
  away: "bridge not answering",
  unpaired: "not paired",
  "no-gm": "waiting for the GM",
};

/**
 * @param {HTMLElement} playerList
 * @param {() => unknown} onClick
 */
export function drawStatusLight(playerList, onClick) {
  const light =
    playerList.querySelector(".hb-light") ??
    playerList.appendChild(pressable("", onClick, { class: "hb-light" }));
  paint(light);
}

export const updateStatusLight = () => document.querySelectorAll(".hb-light").forEach(paint);

/** @param {Element} light */
function paint(light) {
  light.textContent = `Housebook: ${STATUS_WORDS[status().state]}`;
  light.setAttribute("data-state", status().state);
}

// @ts-nocheck
import { Hooks } from "./world.mjs";

/** As a right click on a token does. */
export function openHud(token) {
  document.querySelector("#token-hud")?.remove();
  if (!token) return;
  const element = Object.assign(document.createElement("form"), { id: "token-hud" });
  element.innerHTML = `<style>
    #token-hud { position: fixed; bottom: 8px; left: 400px; }
    .control-icon { width: 35px; height: 35px; border: 1px solid; }
  </style><div class="col left"></div><div class="col right"></div>`;
  Hooks.callAll("renderTokenHUD", { object: token }, document.body.appendChild(element));
}

/** The choice between trying one action and playing a whole fight. It is offered only by rules that have turns. */

import { button, el } from "/common/dom.mjs";
import { part } from "./page.mjs";

const VIEWS = { trying: "One action", fighting: "A whole fight" };

/** @param {import("./desk.mjs").Desk} desk Fires `view` when the user has chosen. */
export function offerViews(desk) {
  const show = () => {
    nav.hidden = !desk.schema.description.turns;
    const chosen = (!nav.hidden && desk.memory.get("view")) || "trying";
    for (const [place, id] of Object.keys(VIEWS).entries()) {
      part(`#${id}`).hidden = id !== chosen;
      nav.children[place].ariaPressed = String(id === chosen);
    }
  };
  const choose = (/** @type {string} */ id) => {
    if (!part(`#${id}`).hidden) return;
    desk.memory.set("view", id);
    show();
    desk.dispatchEvent(new Event("view"));
  };
  const buttons = Object.entries(VIEWS).map(([id, title]) => button(title, () => choose(id), { "aria-controls": id }));
  const nav = el("nav", { id: "views", "aria-label": "What to try", hidden: true }, buttons);
  part("#trying").before(nav);
  desk.addEventListener("rules", show);
}

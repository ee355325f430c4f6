import { isHost } from "../link/host.mjs";
import { loadSchema } from "../link/rules.mjs";
import { notify } from "../notices.mjs";
import { isFromToken } from "../play/permissions.mjs";
import { el, label } from "../common/dom.mjs";
import { isMarked } from "../common/schema.mjs";
import { prompt } from "./panel.mjs";

const API = 'game.modules.get("housebook").api';
const STATS = { name: "Stats", command: `${API}.editStats();`, img: "icons/svg/book.svg", usual: true };
const HINT = "Each is one line, and everyone may run it. Find them in the sidebar's Macros tab.";

let offering = false;

/**
 * Offers the macros once in a world, when it first connects.
 * @param {Table.Status} status
 */
export async function offerMacros({ state }) {
  if (offering || state !== "connected" || !isHost() || game.settings.get("housebook", "macrosOffered"))
    return;
  offering = true;
  await game.settings.set("housebook", "macrosOffered", true);
  await chooseMacros();
}

export async function chooseMacros() {
  const playable = (await loadSchema()).actions.filter(
    ({ inputs, repeats }) => !repeats && inputs.some(isFromToken),
  );
  const noneUsual = !playable.some((action) => isMarked(action, "usual"));
  const forActions = playable.map((action) => ({
    name: label(action.name),
    command: `${API}.run(${JSON.stringify(action.name)});`,
    img: "icons/svg/d20.svg",
    usual: noneUsual || isMarked(action, "usual"),
  }));
  const missing = [...forActions, STATS].filter(
    ({ command }) => !game.macros.some((macro) => macro.command === command),
  );
  if (!missing.length) return notify("info", "Every macro is already there.");
  const boxes = missing.map(({ usual }) => el("input", { type: "checkbox", checked: usual }));
  const rows = missing.map(({ name }, index) => el("label", { class: "hb-field" }, name, boxes[index]));
  await prompt({
    title: "Create macros",
    content: [el("p", { class: "hb-hint" }, HINT), el("div", { class: "hb-form" }, rows)],
    verb: "Create",
    submit: async () => {
      for (const macro of missing.filter((_, index) => boxes[index].checked)) await create(macro);
    },
  });
}

/** @param {{name: string, command: string, img: string}} macro */
function create({ name, command, img }) {
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  return CONFIG.Macro.documentClass.create({ name, command, img, type: "script", ownership });
}

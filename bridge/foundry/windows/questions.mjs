// The prompts of a target's player, and of the GM, who may answer for them.

import { factTiles, rollList } from "../chat/pieces.mjs";
import { listen, send } from "../link/socket.mjs";
import { notify } from "../notices.mjs";
import { button, capitalized, el, label, spell } from "../shared/dom.mjs";
import { Panel } from "./panel.mjs";

/** @typedef {{question: Table.Question, asker: User, element: HTMLElement}} Open */

/** @type {Map<string, Open>} */
const open = new Map();
const list = el("div", { class: "hb-scroll" });
/** @type {Panel | null} */
let panel = null;

export function listenForQuestions() {
  listen("question", (question, sender) => sender.isGM && add(question, sender));
  listen(
    "asking",
    (_, sender) => sender.isGM && !game.user.isGM && notify("info", "Waiting for the target to choose."),
  );
  listen("settled", (id, sender) => sender.isGM && remove(id));
}

/**
 * @param {Table.Question} question
 * @param {User} asker
 */
function add(question, asker) {
  open.get(question.id)?.element.remove();
  const element = draw(question, (value) => answer(question.id, value));
  open.set(question.id, { question, asker, element });
  list.append(element);
  if (panel) return;
  const mine = (panel = new Panel("Your choice", list));
  mine.render({ force: true });
  mine.whenClosed.then(() => panel === mine && dismissed());
}

/** @param {string} id */
function remove(id) {
  open.get(id)?.element.remove();
  open.delete(id);
  if (open.size) return;
  panel?.close({ animate: false });
  panel = null;
}

/**
 * @param {string} id
 * @param {unknown} value
 */
function answer(id, value) {
  send("choice", { id, value }, [open.get(id)?.asker.id ?? null]);
  remove(id);
}

/** A player who closes the window leaves it to the GM. A GM who does takes the rules' defaults. */
function dismissed() {
  panel = null;
  for (const [id, { question }] of [...open]) {
    if (game.user.isGM) answer(id, question.default);
    else remove(id);
  }
}

/**
 * @param {Table.Question} question
 * @param {(value: unknown) => void} choose
 */
function draw({ who, by, action, input, description, facts, rolls, choices, waitingFor }, choose) {
  const waiting = game.user.isGM && waitingFor.length > 0;
  const box = el("input", { type: "text", "aria-label": label(input) });
  return el(
    "section",
    { class: "hb-question" },
    el("div", { class: "hb-heading" }, el("b", {}, `${who}: ${spell(input)}?`)),
    el("p", { class: "hb-hint" }, `${label(action)}${by ? ` by ${by}` : ""}. ${description}`),
    factTiles(Object.entries(facts).map(([name, value]) => ({ name, value }))),
    rollList(rolls),
    waiting &&
      el("p", { class: "hb-hint" }, `Waiting for ${waitingFor.join(" or ")}. You can answer for them.`),
    el(
      "div",
      { class: "hb-buttons" },
      choices?.map((value) => button(capitalized(spell(value)), () => choose(value))) ?? [
        box,
        button("Answer", () => choose(box.value)),
      ],
    ),
  );
}

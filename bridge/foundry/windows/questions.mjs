// The prompts of a target's player, and of the GM, who may answer for them.

import { factTiles, rollList } from "../chat/pieces.mjs";
import { listen, sendToHost } from "../link/socket.mjs";
import { notify } from "../notices.mjs";
import { button, capitalized, el, label, spell } from "../common/dom.mjs";
import { Panel } from "./panel.mjs";

/** @type {Map<string, {id: string, element: HTMLElement}>} By content, so a changed one is redrawn. */
const shown = new Map();
const list = el("div", { class: "hb-scroll" });
/** @type {Panel | null} */
let panel = null;

export function listenForQuestions() {
  listen("questions", (questions, sender) => sender.isGM && show(questions));
  listen(
    "asking",
    (_, sender) => sender.isGM && !game.user.isGM && notify("info", "Waiting for the target to choose."),
  );
  sendToHost("questions?");
}

/** @param {Table.Question[]} questions */
function show(questions) {
  const wanted = new Map(questions.map((question) => [JSON.stringify(question), question]));
  for (const [text, { element }] of shown) if (!wanted.has(text) && shown.delete(text)) element.remove();
  for (const [text, question] of wanted) {
    if (shown.has(text)) continue;
    const element = draw(question, (value) => sendToHost("choice", { id: question.id, value }));
    shown.set(text, { id: question.id, element: list.appendChild(element) });
  }
  if (shown.size && !panel) openPanel();
  if (shown.size) return;
  panel?.close({ animate: false });
  panel = null;
}

function openPanel() {
  const mine = (panel = new Panel("Your choice", list));
  mine.render({ force: true });
  mine.whenClosed.then(() => {
    if (panel !== mine) return;
    const ids = [...shown.values()].map(({ id }) => id);
    panel = null;
    show([]);
    sendToHost("pass", ids);
  });
}

/**
 * @param {Table.Question} question
 * @param {(value: unknown) => void} choose
 */
function draw({ who, by, action, input, description, facts, rolls, choices, waitingFor }, choose) {
  const box = el("input", { type: "text", "aria-label": label(input) });
  return el(
    "section",
    { class: "hb-question" },
    el("div", { class: "hb-heading" }, el("b", {}, `${who}: ${spell(input)}?`)),
    el("p", { class: "hb-hint" }, `${label(action)}${by ? ` by ${by}` : ""}. ${description}`),
    factTiles(Object.entries(facts).map(([name, value]) => ({ name, value }))),
    rollList(rolls),
    waitingFor.length > 0 &&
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

// The prompts of a player who has a choice to make, and of the GM, who may answer for them.

import { factTiles, rollList } from "../chat/pieces.mjs";
import { listen, sendToHost } from "../link/socket.mjs";
import { notify } from "../notices.mjs";
import { capitalized, el, label, spell } from "../common/dom.mjs";
import { splitPlace } from "../common/places.mjs";
import { Panel, pressable } from "./panel.mjs";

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
function draw(question, choose) {
  const { who, by, action, input, description, facts, rolls, choices, waitingFor, problem } = question;
  const answer = () => choose(box.value.trim() || question.default);
  /** @type {HTMLInputElement} */
  const box = el("input", {
    type: "text",
    "aria-label": label(input),
    placeholder: question.default,
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && answer(),
  });
  const targets = question.targets.map((name) => name ?? "A hidden target");
  const known = Object.entries(facts).map(([key, value]) => ({ ...splitPlace(key), value }));
  return el(
    "section",
    { class: "hb-question" },
    el("div", { class: "hb-heading" }, el("b", {}, `${who}: ${spell(input)}?`)),
    el("p", { class: "hb-hint" }, `${label(action)}${by ? ` by ${by}` : ""}. ${description}`),
    [...Map.groupBy(known, ({ place }) => place).values()].map((own) => {
      const name = targets[(own[0].place ?? 1) - 1];
      return el("div", {}, name && el("div", { class: "hb-name" }, name), factTiles(own));
    }),
    rollList(rolls, targets),
    problem && el("p", { class: "hb-problem", role: "alert" }, problem),
    waitingFor.length > 0 &&
      el("p", { class: "hb-hint" }, `Waiting for ${waitingFor.join(" or ")}. You can answer for them.`),
    el(
      "div",
      { class: "hb-buttons" },
      choices?.map((value) => pressable(capitalized(spell(value)), () => choose(value))) ?? [
        box,
        pressable("Answer", answer),
      ],
    ),
  );
}

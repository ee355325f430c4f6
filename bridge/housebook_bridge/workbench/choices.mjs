/** The actor's choices after a trial roll. Answering one makes the same roll again. */

import { plainControl } from "/common/controls.mjs";
import { button, capitalized, el, label, spell } from "/common/dom.mjs";
import { isMarked } from "/common/schema.mjs";
import { isFirstClick } from "./page.mjs";

/**
 * Targets are not asked here, so their choices count as settled.
 * @param {import("./desk.mjs").Desk} desk
 * @param {Protocol.Request} request With its seed.
 * @returns {Promise<Protocol.Question[]>}
 */
export async function openQuestions({ schema, ask }, request) {
  const { inputs } = schema.action(request.action);
  if (!inputs.some((slot) => isMarked(slot, "actor_choice"))) return [];
  const asked = inputs.filter((slot) => isMarked(slot, "target_choice")).map(({ name }) => name);
  return (await ask("questions", { ...request, asked })).questions;
}

/**
 * @param {Protocol.Slot} slot
 * @param {Protocol.Question} question
 * @param {(value: unknown) => unknown} answer
 */
export function questionRow(slot, { input, description, choices, default: usual }, answer) {
  let typed = usual;
  const box = plainControl(slot, [], (value) => (typed = value ?? usual));
  box.show(undefined, usual);
  box.input.ariaLabel = label(input);
  const offer = (/** @type {string} */ text, /** @type {() => unknown} */ value) =>
    button(text, (event) => isFirstClick(event) && answer(value()), { class: "quiet" });
  return el(
    "p",
    { class: "question", "data-key": `question ${input}` },
    el("b", {}, description || `${label(input)}?`),
    choices?.map((value) => offer(capitalized(spell(value)), () => value)) ?? [box.input, offer("Answer", () => typed)],
  );
}

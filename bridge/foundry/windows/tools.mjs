// What makers and converters share: a button, a form, and a call to the rules.

import { ask } from "../link/relay.mjs";
import { notify } from "../notices.mjs";
import { el, label } from "../common/dom.mjs";
import { inLabels } from "../common/problems.mjs";
import { withoutVaried } from "../common/varied.mjs";
import { liveForm } from "./live-form.mjs";
import { pressable, prompt } from "./panel.mjs";

/**
 * @param {Protocol.Action} action
 * @param {() => unknown} open
 * @param {string} [what] Follows the action's name.
 */
export const toolButton = (action, open, what = "") =>
  pressable(`${label(action.name)}${what}…`, open, { title: action.description });

/**
 * @param {Protocol.Action} action
 * @param {Protocol.Values} inputs
 * @param {boolean} [quietly] Without the rules' messages.
 * @returns {Promise<Protocol.Values>}
 */
export async function make(action, inputs, quietly = false) {
  const { results, messages } = await ask("make", { action: action.name, inputs });
  for (const text of quietly ? [] : messages) notify("info", text);
  return results;
}

/**
 * @template Result
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Protocol.Action} action
 * @param {object} how
 * @param {Protocol.Values} [how.given] Inputs that the form leaves out.
 * @param {Protocol.Values} [how.values]
 * @param {unknown} [how.refusal] Why the form is needed.
 * @param {HTMLElement | false} [how.extra]
 * @param {(inputs: Protocol.Values) => Promise<Result>} how.submit
 */
export async function openTool(schema, action, { given = {}, values, refusal, extra, submit }) {
  const slots = action.inputs.filter(({ name }) => name !== "name" && !(name in given));
  const hiddenFor = async (/** @type {Protocol.Values} */ entered) =>
    (await ask("form", { action: action.name, inputs: { ...withoutVaried(entered), ...given } })).hidden;
  const { form, refresh } = liveForm({ schema, slots, values }, hiddenFor);
  await refresh();
  const hint = refusal ? inLabels(form.element, refusal) : action.description;
  const content = [el("p", { class: "hb-hint" }, hint), form.element, extra];
  return prompt({
    title: label(action.name),
    content,
    verb: label(action.name),
    submit: () => submit(form.values),
  });
}

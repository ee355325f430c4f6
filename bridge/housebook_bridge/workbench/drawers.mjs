/** The ways to change the draft without typing rules: recipes, options, an earlier version, and a new file. */

import { button, el } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { SlotForm } from "/common/form.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { withCode } from "./diagnostics.mjs";
import { isFirstClick, part } from "./page.mjs";

/**
 * @typedef {object} Tools
 * @property {import("./desk.mjs").Desk} desk
 * @property {import("./editor.mjs").Editor} editor
 * @property {() => void} close
 *
 * @typedef {(tools: Tools) => Promise<HTMLElement[]>} Drawer
 */

/**
 * @param {Tools["desk"]} desk
 * @param {Tools["editor"]} editor
 */
export function addDrawers(desk, editor) {
  const holder = part("#drawer");
  const drawers = { Recipes: recipes, Options: options, Earlier: earlier, "New file": newFile };
  const close = () => {
    for (const each of openers) each.ariaExpanded = "false";
    holder.replaceChildren();
  };
  const openers = Object.entries(drawers).map(([title, drawer]) => {
    const toggle = async (/** @type {Event} */ event) => {
      if (!isFirstClick(event)) return;
      const wasOpen = opener.ariaExpanded === "true";
      close();
      if (wasOpen) return;
      opener.ariaExpanded = "true";
      holder.append(hint("One moment…"));
      const content = await drawer({ desk, editor, close }).catch((error) => [hint(explain(error))]);
      if (opener.ariaExpanded !== "true") return;
      holder.replaceChildren(...content);
      if (document.activeElement === opener) /** @type {HTMLElement | null} */ (holder.querySelector("input, select, button"))?.focus();
    };
    const opener = button(title, toggle, { class: "quiet", "aria-expanded": "false", "aria-controls": "drawer" });
    return opener;
  });
  part("#openers").append(...openers);
  holder.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    openers.find((each) => each.ariaExpanded === "true")?.focus();
    close();
  });
  desk.draft.addEventListener("change", () => (part("#openers").hidden = desk.draft.isShipped));
}

/** @param {string} text */
const hint = (text) => el("p", { class: "hint" }, withCode(text));

/** @type {(title: string, note: string, choose: () => unknown) => HTMLElement} */
const choice = (title, note, choose) =>
  el("li", {}, el("button", { type: "button", onclick: choose }, el("b", {}, title), el("small", {}, withCode(note))));

/** @type {Drawer} */
async function recipes({ desk, editor, close }) {
  /** @type {Protocol.Recipe[]} */
  const all = (await desk.askSaved("recipes")).recipes;
  const take = (/** @type {Protocol.Recipe} */ { name, text }) => {
    const file = `${name}.rules`;
    if (!desk.draft.textOf(file).trim()) desk.draft.set(file, text);
    close();
    editor.open({ file });
  };
  if (!all.length) return [hint("No recipe fits the game that this pack is built on.")];
  const list = el("ul", { class: "choices" });
  const search = el("input", { type: "text", placeholder: "What should happen?", "aria-label": "Find a recipe" });
  const draw = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = all.filter(({ wish, topic, note }) => words.every((word) => `${wish} ${topic} ${note}`.toLowerCase().includes(word)));
    list.replaceChildren(...found.map((each) => choice(each.wish, each.note, () => take(each))));
    if (!found.length) list.append(el("li", { class: "hint" }, "No recipe has those words."));
  };
  search.addEventListener("input", draw);
  search.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), list.querySelector("button")?.click()));
  draw();
  return [search, list];
}

/** @type {Drawer} */
async function options({ desk }) {
  const { draft } = desk;
  const file = draft.files.find((each) => /^pack\.ya?ml$/i.test(each)) ?? "pack.yaml";
  const onTrial = () => desk.onTrial?.[file] ?? draft.saved.get(file)?.text;
  /** @type {() => Promise<{options: Protocol.Slot[], set: Protocol.Values, text?: string}>} With the manifest that they are from. */
  const read = async () => {
    const [text, answer] = [onTrial(), await desk.ask("options")];
    return text === onTrial() ? { ...answer, text } : read();
  };
  const found = await read();
  if (!found.options.length) return [hint("These rules have no options.")];
  /** @type {Set<string>} */
  const changed = new Set();
  let written = found.text;
  const write = latestOnly(async () => {
    for (const name of changed) {
      changed.delete(name);
      const [value, before] = [form.entered[name], draft.textOf(file)];
      const { text } = await desk.ask("set_option", { text: before, name, value, unset: value === undefined });
      if (draft.textOf(file) === before) draft.set(file, (written = text));
      else changed.add(name);
    }
  });
  const onChange = (/** @type {string} */ name) => {
    changed.add(name);
    write().then(() => form.showProblem(null), (error) => form.showProblem(error));
  };
  const slots = found.options.map((slot) => ({ ...slot, marks: ["usual"] }));
  /** @type {SlotForm} */
  const form = new SlotForm({ schema: desk.schema, slots, values: found.set, onChange });
  for (const { name, description } of slots.filter((slot) => slot.description))
    form.element.querySelector(`[data-path="${CSS.escape(name)}"]`)?.append(el("p", { class: "hb-hint" }, description));
  // The manifest may also be typed in, undone or discarded.
  const catchUp = async () => {
    if (!form.element.isConnected) return desk.removeEventListener("rules", catchUp);
    if (draft.textOf(file) === written) return;
    const now = await read().catch(() => null);
    if (now?.text !== draft.textOf(file) || changed.size) return;
    written = now.text;
    form.show(now.set);
  };
  desk.addEventListener("rules", catchUp);
  return [hint(`For the whole table. These go into the draft of \`${file}\`.`), form.element];
}

/** @type {Drawer} */
async function earlier({ desk, editor, close }) {
  /** @type {{time: string, files: Protocol.Texts}[]} */
  const saves = (await desk.ask("earlier")).saves;
  const items = saves.map(({ time, files }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    return choice(`Before the save of ${when}`, Object.keys(files).join(", "), () => {
      for (const [file, text] of Object.entries(files)) desk.draft.set(file, text);
      close();
      editor.open({ file: Object.keys(files)[0] });
    });
  });
  if (!items.length) return [hint("Nothing has been put in play from here yet. What a save replaces will be kept here.")];
  return [hint("Each brings those files into the draft as they were."), el("ul", { class: "choices" }, items)];
}

/** @type {Drawer} */
async function newFile({ desk, editor, close }) {
  const name = el("input", { type: "text", placeholder: "criticals, or catalog/gear.yaml", "aria-label": "Name of the new file", required: true });
  const problem = el("p", { class: "hint", role: "alert" });
  const add = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = name.value.trim().replace(/^[^.]*$/, "$&.rules");
    const file = desk.draft.files.find((each) => each.toLowerCase() === typed.toLowerCase()) ?? typed;
    try {
      await desk.ask("check", { draft: { [file]: desk.draft.textOf(file) } });
      close();
      editor.open({ file });
    } catch (error) {
      problem.replaceChildren(...withCode(explain(error)));
    }
  };
  return [el("form", { onsubmit: add }, name, el("button", { class: "quiet" }, "Add")), problem];
}

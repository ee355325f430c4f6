// What the module has to tell the GMs, kept in the chat.

import { el } from "../common/dom.mjs";
import { said } from "./pieces.mjs";

/**
 * @param {string} title
 * @param {string[]} lines Drawn from a flag, as a card is, so that Foundry makes no link of a name.
 */
export function tellGms(title, lines) {
  return CONFIG.ChatMessage.documentClass.create({
    content: el("p", {}, title).outerHTML,
    speaker: { alias: "Housebook" },
    whisper: game.users.filter(({ isGM }) => isGM).map(({ id }) => id),
    flags: { housebook: { note: { version: 1, title, lines } } },
  });
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function drawNote(message, html) {
  const note = message.author?.isGM && message.isContentVisible && message.getFlag("housebook", "note");
  if (!note) return;
  const title = el("div", { class: "hb-title" }, el("b", {}, note.title));
  html.querySelector(".message-content")?.replaceChildren(el("div", { class: "hb-card" }, title, note.lines.map(said)));
}

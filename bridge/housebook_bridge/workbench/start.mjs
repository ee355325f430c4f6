/** The first screen: make a pack on a shipped game, or open one. */

import { button, el } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { isFirstClick, part } from "./page.mjs";

export class Start {
  #panel = el("section", { id: "start", class: "panel", "aria-label": "Packs", hidden: true });
  #opener = button("Packs", (event) => isFirstClick(event) && this.#show(!this.#isShown), { class: "quiet", "aria-controls": "start", hidden: true });
  #problem = el("p", { role: "alert" });
  #isBusy = false;
  #hasPack = false;
  #desk;

  /** @param {import("./desk.mjs").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    part("main").before(this.#panel);
    part("#edit").before(this.#opener);
  }

  /** @param {boolean} hasPack Whether the bridge is serving one. */
  async follow(hasPack) {
    const isFirst = this.#opener.hidden && !this.#isShown;
    if (hasPack === this.#hasPack && !isFirst) return;
    this.#hasPack = hasPack;
    await this.#show(!hasPack);
  }

  get #isShown() {
    return !this.#panel.hidden;
  }

  /** @param {boolean} isShown */
  async #show(isShown) {
    document.body.classList.toggle("starting", isShown);
    if (!isShown) this.#panel.hidden = true;
    /** @type {Protocol.Shelf | null} A bridge that was told which pack to serve has none. */
    const shelf = await this.#desk.askSaved("packs").catch(() => null);
    this.#opener.hidden = !shelf || !this.#hasPack;
    this.#opener.ariaExpanded = String(isShown);
    if (!shelf || !document.body.classList.contains("starting")) return void document.body.classList.remove("starting");
    this.#problem.textContent = "";
    this.#panel.replaceChildren(
      el("h2", {}, this.#hasPack ? "Play by another pack" : "Welcome to Housebook"),
      el("p", { class: "hint" }, this.#hasPack ? "Foundry changes over too, from its next action." : "Your house rules live in a pack, on top of a game that you never have to edit."),
      el("div", {}, this.#making(shelf), this.#opening(shelf)),
    );
    this.#panel.hidden = false;
    part("#pack-name").focus({ preventScroll: true });
  }

  /** @param {Protocol.Shelf} shelf */
  #making({ games, home }) {
    const game = (/** @type {Protocol.Shelf["games"][0]} */ { name, description }, /** @type {number} */ index) =>
      el("label", { class: "pick" }, el("input", { type: "radio", name: "game", value: name, checked: index === 0 }), el("span", {}, el("b", {}, name), el("small", {}, description)));
    return this.#form(
      "new_pack",
      el("h3", {}, "Make a pack"),
      el("label", {}, "Name", el("input", { id: "pack-name", type: "text", name: "name", placeholder: "Friday table", autocomplete: "off", required: true })),
      el("fieldset", {}, el("legend", {}, "Game"), games.map(game)),
      el("button", { class: "primary" }, "Make the pack"),
      el("small", {}, `It is kept in ${home}`),
    );
  }

  /** @param {Protocol.Shelf} shelf */
  #opening({ packs }) {
    const known = packs.map(({ name, folder }) =>
      el("button", { type: "button", class: "pick", onclick: (/** @type {Event} */ event) => this.#choose("open_pack", { folder }, event) }, el("span", {}, el("b", {}, name), el("small", {}, folder))),
    );
    return this.#form(
      "open_pack",
      el("h3", {}, "Open a pack"),
      ...(known.length ? known : [el("p", { class: "hint" }, "Packs that you make will be listed here.")]),
      el("label", {}, "Another folder", el("input", { type: "text", name: "folder", spellcheck: "false", required: true })),
      el("button", { class: "quiet" }, "Open"),
    );
  }

  /**
   * @param {string} method
   * @param {...HTMLElement} children
   */
  #form(method, ...children) {
    const form = el("form", {}, children);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#choose(method, Object.fromEntries(new FormData(form)), event);
    });
    return form;
  }

  /**
   * @param {string} method
   * @param {Protocol.Values} params
   * @param {Event} event
   */
  async #choose(method, params, { target }) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#problem.textContent = "Reading the rules…";
    /** @type {HTMLElement} */ (target).closest("form")?.append(this.#problem);
    try {
      await this.#desk.askSaved(method, params);
      this.#hasPack = true;
      await this.#show(false);
    } catch (error) {
      this.#problem.textContent = explain(error);
      this.#problem.scrollIntoView({ block: "nearest" });
    }
    this.#isBusy = false;
  }
}

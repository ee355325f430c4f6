// @ts-nocheck
import { Hooks, query, world, write } from "./world.mjs";

export class ApplicationV2 {
  constructor(options = {}) {
    this.options = options;
    this.element = null;
  }
  async render({ force } = {}) {
    if (!force && !this.element) return this;
    const result = await this._renderHTML({}, {});
    const first = !this.element;
    this.element ??= frame(this);
    this._replaceHTML(result, this.element.querySelector(".window-content"), {});
    // A window is placed once, and stays there however it grows.
    const centred = (innerHeight - this.element.offsetHeight) / 2;
    if (first) this.element.style.top = `${this.options.position?.top ?? centred}px`;
    return this;
  }
  async close() {
    await null; // Foundry queues a close behind a render.
    if (!this.element) return this;
    this.element.remove();
    this.element = null;
    this._onClose({});
    return this;
  }
  _onClose() {}
}

function frame(application) {
  const { classes = [], window: { title } = {}, position: { width } = {} } = application.options;
  const element = document.createElement("div");
  element.className = ["application", ...classes].join(" ");
  element.style.width = `${width}px`;
  element.innerHTML = `<header class="window-header"><h1 class="window-title"></h1>
    <button aria-label="Close">✕</button></header><section class="window-content"></section>`;
  element.querySelector("h1").textContent = title;
  element.querySelector("button").onclick = () => application.close();
  return document.body.appendChild(element);
}

/** Gives how many there were. */
export function closeWindows() {
  const buttons = document.querySelectorAll(".window-header button");
  for (const close of buttons) close.click();
  return buttons.length;
}

/** Foundry reads a notification as HTML. */
const notice = (type) => (html) =>
  document
    .querySelector("#notifications")
    .insertAdjacentHTML("beforeend", `<li class="${type}">${html}</li>`);

export const notifications = { info: notice("info"), warn: notice("warning"), error: notice("error") };

export function drawMessage(id, message) {
  const old = document.getElementById(id);
  if (!message?.visible) return old?.remove();
  const html = document.createElement("li");
  html.id = id;
  html.className = "chat-message";
  html.innerHTML = '<h4 class="message-sender"></h4><div class="message-content"></div>';
  const { speaker, content } = message._source;
  html.firstChild.textContent = message.isContentVisible ? speaker?.alias : message.author.name;
  html.lastChild.innerHTML = message.isContentVisible ? content : "privately rolled some dice";
  enrich(html.lastChild);
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  if (old) return old.replaceWith(html);
  const log = document.querySelector("#chat");
  log.append(html);
  log.scrollTop = log.scrollHeight;
}

/** Foundry looks for inline rolls in each piece of text, however it was escaped. */
function enrich(node) {
  if (node instanceof Text) node.data = node.data.replace(/\[\[.*?\]\]/g, "(a roll)");
  node.childNodes.forEach(enrich);
}

export class ClientSettings {
  settings = new Map();
  menus = new Map();
  register(namespace, key, config) {
    this.settings.set(`${namespace}.${key}`, config);
  }
  registerMenu(namespace, key, config) {
    this.menus.set(`${namespace}.${key}`, config);
  }
  get(namespace, key) {
    const config = this.#config(namespace, key);
    if (config.scope === "world")
      return world.documents[`Setting.${namespace}:${key}`]?.value ?? config.default;
    return JSON.parse(localStorage[`${namespace}.${key}`] ?? "null") ?? config.default;
  }
  async set(namespace, key, value) {
    if (this.#config(namespace, key).scope === "world") await write(`Setting.${namespace}:${key}`, { value }, true);
    else localStorage[`${namespace}.${key}`] = JSON.stringify(value);
    return value;
  }
  #config(namespace, key) {
    const config = this.settings.get(`${namespace}.${key}`);
    if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return config;
  }
}

export async function loadModule() {
  if (!query.has("module")) return;
  const manifest = await (await fetch("/modules/housebook/module.json")).json();
  game.modules.set(manifest.id, { id: manifest.id, active: true });
  for (const href of manifest.styles) {
    document.head.insertAdjacentHTML(
      "beforeend",
      `<link rel="stylesheet" href="/modules/housebook/${href}">`,
    );
  }
  for (const path of manifest.esmodules) await import(`/modules/housebook/${path}`);
}

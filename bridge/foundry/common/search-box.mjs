import { el } from "./dom.mjs";

/** @typedef {{name: string, note?: string | null}} Suggestion */

/**
 * A text box that suggests names. The browser's own `datalist` would hide the forgiving matches.
 * @param {{text: string, placeholder: string}} start
 * @param {(query: string) => Promise<Suggestion[]>} suggest
 * @param {(name: string) => void} choose Called with a suggestion's name, or with what was typed.
 */
export function searchBox({ text, placeholder }, suggest, choose) {
  const input = el("input", {
    type: "text",
    role: "combobox",
    value: text,
    placeholder,
    autocomplete: "off",
  });
  const list = el("ul", { class: "hb-suggestions", role: "listbox", hidden: true });
  let chosen = text;
  let latest = 0;

  /** @param {string} name */
  function settle(name) {
    latest++;
    list.hidden = true;
    input.value = name;
    if (name !== chosen) choose((chosen = name));
  }

  /** @param {string} query */
  async function offer(query) {
    const turn = ++latest;
    const found = await suggest(query).catch(() => []); // Typing a name in full still works.
    if (turn !== latest) return;
    list.replaceChildren(...found.map((each) => option(each, settle)));
    list.hidden = !found.length;
  }

  input.addEventListener("click", () => offer(input.value === chosen ? "" : input.value));
  input.addEventListener("input", () => offer(input.value));
  input.addEventListener("blur", () => {
    const leave = () => settle(input.value.trim());
    // Closing the list in the middle of a click would move the button out from under the pointer.
    if (document.querySelector("button:active"))
      document.addEventListener("pointerup", leave, { once: true });
    else leave();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      const active = list.hidden ? null : list.querySelector("[aria-selected=true]");
      if (active) event.preventDefault();
      settle(active?.getAttribute("data-name") ?? input.value.trim());
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (list.hidden) offer("");
      else moveSelection(list, event.key === "ArrowDown");
    }
  });
  const show = (/** @type {string} */ name) => void (input.value = chosen = name);
  return { input, show, element: el("div", { class: "hb-search" }, input, list) };
}

/**
 * @param {Suggestion} suggestion
 * @param {(name: string) => void} settle
 */
function option({ name, note }, settle) {
  /** @param {Event} event */
  const onmousedown = (event) => {
    event.preventDefault(); // Or the box would lose focus first and settle on the half-typed text.
    settle(name);
  };
  return el(
    "li",
    { role: "option", "data-name": name, onmousedown },
    name,
    note ? el("small", {}, note) : null,
  );
}

/**
 * @param {HTMLElement} list
 * @param {boolean} down
 */
function moveSelection(list, down) {
  const active = list.querySelector("[aria-selected=true]");
  const next = down
    ? (active?.nextElementSibling ?? list.firstElementChild)
    : (active?.previousElementSibling ?? list.lastElementChild);
  active?.removeAttribute("aria-selected");
  next?.setAttribute("aria-selected", "true");
}

import { el } from "./dom.mjs";

/** @typedef {{name: string, note?: string | null}} Suggestion */

let lastList = 0;

/**
 * A text box that suggests names. The browser's own `datalist` would hide the forgiving matches.
 * @param {(query: string) => Promise<Suggestion[]>} suggest
 * @param {(name: string) => void} choose Called with a suggestion's name, or with new text that was typed.
 */
export function searchBox(suggest, choose) {
  const id = `hb-suggestions-${++lastList}`;
  const list = el("ul", { id, class: "hb-suggestions", role: "listbox", hidden: true });
  const input = el("input", {
    type: "text",
    role: "combobox",
    autocomplete: "off",
    "aria-controls": id,
    "aria-expanded": "false",
  });
  let chosen = "";
  let latest = 0;
  const highlighted = () => list.querySelector("[aria-selected=true]");

  /** @param {Suggestion[]} found */
  function draw(found) {
    latest++;
    const held = highlighted()?.getAttribute("data-name");
    list.replaceChildren(...found.map((each, index) => option(each, `${id}-${index}`, take)));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    highlight(list.children[found.findIndex(({ name }) => name === held)]);
  }

  /** @param {Element | null | undefined} item */
  function highlight(item) {
    highlighted()?.removeAttribute("aria-selected");
    item?.setAttribute("aria-selected", "true");
    item?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", item?.id ?? "");
  }

  /** @param {string} name */
  function take(name) {
    draw([]);
    choose((input.value = chosen = name));
  }

  function leave() {
    if (input.value.trim() === chosen) draw([]);
    else take(input.value.trim());
  }

  /** @param {string} query */
  async function offer(query) {
    const turn = ++latest;
    const found = await suggest(query).catch(() => []); // Typing a name in full still works.
    if (turn === latest) draw(found);
  }

  input.addEventListener("click", () => offer(input.value === chosen ? "" : input.value));
  input.addEventListener("input", () => {
    highlight(null);
    offer(input.value);
  });
  input.addEventListener("blur", () => {
    // Closing the list in the middle of a click would move the control out from under the pointer.
    if (document.querySelector(":is(button, summary, label, input):active"))
      document.addEventListener("pointerup", leave, { once: true });
    else leave();
  });
  input.addEventListener("keydown", (event) => {
    const active = highlighted();
    if (active && (event.key === "Enter" || event.key === "Tab")) {
      if (event.key === "Enter") event.preventDefault();
      take(active.getAttribute("data-name") ?? "");
    } else if (event.key === "Enter") leave();
    else if (event.key === "Escape") {
      if (!list.hidden) event.stopPropagation(); // Or the window around the box would close too.
      draw([]);
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (list.hidden) offer(input.value === chosen ? "" : input.value);
      else if (event.key === "ArrowDown") highlight(active?.nextElementSibling ?? list.firstElementChild);
      else highlight(active?.previousElementSibling ?? list.lastElementChild);
    }
  });

  /** @param {string} name Unless it is new, what is being typed stays. */
  function show(name) {
    if (name !== chosen) input.value = chosen = name;
  }
  return { input, show, element: el("div", { class: "hb-search" }, input, list) };
}

/**
 * @param {Suggestion} suggestion
 * @param {string} id
 * @param {(name: string) => void} take
 */
function option({ name, note }, id, take) {
  /** @param {Event} event */
  const onmousedown = (event) => {
    event.preventDefault(); // Or the box would lose focus first and settle on the half-typed text.
    take(name);
  };
  return el(
    "li",
    { id, role: "option", "data-name": name, onmousedown },
    name,
    note ? el("small", {}, note) : null,
  );
}

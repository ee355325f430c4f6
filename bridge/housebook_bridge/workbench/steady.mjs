/** Redrawing without moving anything under the user: folds stay as they are, and so does the focus. */

const SCOPE = "[data-key], [data-path]";
const FOCUSABLE = "input, select, textarea, button, summary, a";

/**
 * @param {HTMLElement} holder
 * @param {...HTMLElement} children
 */
export function redraw(holder, ...children) {
  const fresh = document.createElement("div");
  fresh.append(...children);
  copyFolds(holder, fresh);
  swap(holder, fresh);
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 * @param {boolean} mayClose
 * @returns {boolean} Whether any fold moved.
 */
export function copyFolds(from, to, mayClose = true) {
  const old = byPlace(from, "details");
  const moved = [...byPlace(to, "details")].filter(([place, fold]) => {
    const isOpen = old.get(place)?.hasAttribute("open");
    return isOpen !== undefined && isOpen !== fold.hasAttribute("open") && (isOpen || mayClose);
  });
  for (const [, fold] of moved) fold.toggleAttribute("open");
  return moved.length > 0;
}

/**
 * Moves the children of `fresh` into `holder`.
 * @param {HTMLElement} holder
 * @param {HTMLElement} fresh
 * @param {boolean} keepsTyping What stands in the focused box stays, even if it is only half a value.
 */
export function swap(holder, fresh, keepsTyping = false) {
  const focused = document.activeElement;
  const [place = ""] = [...byPlace(holder, FOCUSABLE)].find(([, each]) => each === focused) ?? [];
  const heir = byPlace(fresh, FOCUSABLE).get(place);
  if (keepsTyping && isTextBox(focused) && isTextBox(heir)) {
    heir.value = focused.value;
    heir.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  for (const fold of heir && heir.tagName !== "SUMMARY" ? fresh.querySelectorAll("details") : [])
    fold.open ||= fold.contains(heir ?? null);
  const top = focused && focused !== document.body ? focused.getBoundingClientRect().top : -1;
  holder.replaceChildren(...fresh.childNodes);
  if (place) (heir ?? /** @type {HTMLElement | null} */ (holder.closest("[tabindex]")))?.focus({ preventScroll: true });
  // What grew or shrank above the focus must not carry it across the screen.
  const anchor = place ? heir : focused;
  if (anchor?.checkVisibility() && top >= 0 && top < innerHeight) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

/** @type {(element: unknown) => element is HTMLInputElement} */
const isTextBox = (element) => element instanceof HTMLInputElement && element.type === "text";

/**
 * Names each match by the keyed elements around it, and by its turn among its like in the nearest of them.
 * @param {HTMLElement} root
 * @param {string} selector
 */
function byPlace(root, selector) {
  /** @type {Map<string, HTMLElement>} */
  const found = new Map();
  /** @type {Map<string, number>} */
  const turns = new Map();
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))) {
    const kind = `${scopeOf(element, root)} ${element.tagName}`;
    turns.set(kind, (turns.get(kind) ?? 0) + 1);
    found.set(`${kind} ${turns.get(kind)}`, element);
  }
  return found;
}

/**
 * @param {HTMLElement | null} element
 * @param {HTMLElement} root
 * @returns {string}
 */
function scopeOf(element, root) {
  const scope = element?.closest(SCOPE);
  if (!(scope instanceof HTMLElement) || scope === root || !root.contains(scope)) return "";
  return `${scopeOf(scope.parentElement, root)}/${scope.dataset.key ?? scope.dataset.path}`;
}

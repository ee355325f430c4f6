import { mistake } from "../notices.mjs";
import { el, label, spell } from "../common/dom.mjs";

/** A box for each field's path, beside what a sample has there. */
export class PathList {
  /** @type {Record<string, string>} The last preset's paths, which another may replace. */
  #suggested = {};

  /**
   * @param {string[]} names
   * @param {Table.Mapping["fields"]} saved
   * @param {(path: string) => unknown} valueAt What the sample has there.
   */
  constructor(names, saved, valueAt) {
    const all = [...new Set([...saved.map(({ field }) => field).filter((name) => !names.includes(name)), ...names])];
    this.boxes = new Map(all.map((name) => [name, el("input", { type: "text", autocomplete: "off" })]));
    const rows = [...this.boxes].map(([name, box]) => {
      const found = el("small");
      box.addEventListener("input", () => {
        const value = valueAt(box.value.trim());
        found.textContent = box.value && (value === undefined ? "not found" : spell(value));
      });
      const caption = label(name) + (names.includes(name) ? "" : " (no longer in the rules)");
      return el("label", { class: "hb-field hb-path", "data-path": name }, caption, box, found);
    });
    this.element = el("div", { class: "hb-form" }, rows);
    for (const { field, path } of saved) this.#put(field, path);
  }

  /**
   * @param {Record<string, string>} paths
   * @returns {string[]} The fields whose boxes hold another path of the user's, which stays.
   */
  suggest(paths) {
    const kept = [];
    for (const [name, { value }] of this.boxes) {
      if (!value.trim() || value === this.#suggested[name]) this.#put(name, paths[name] ?? "");
      else if (name in paths && value !== paths[name]) kept.push(name);
    }
    this.#suggested = paths;
    return kept;
  }

  /**
   * @param {string} name
   * @param {string} path
   */
  #put(name, path) {
    const box = /** @type {HTMLInputElement} */ (this.boxes.get(name));
    box.value = path;
    box.dispatchEvent(new Event("input"));
  }

  paths() {
    const all = [...this.boxes]
      .map(([field, box]) => ({ field, path: box.value.trim() }))
      .filter(({ path }) => path);
    const odd = all.find(({ path }) => !/^(system|flags)\.\S+$/.test(path));
    if (odd)
      throw mistake(`The path of ${label(odd.field)} should start with "system.", and hold no spaces.`);
    const shared = all.find(({ path }, index) => all.findIndex((each) => each.path === path) < index);
    if (shared) throw mistake(`Two fields cannot share ${shared.path}.`);
    return all;
  }
}

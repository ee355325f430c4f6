/** What this browser remembers about one pack. Each tab has its own copy, and a new tab starts from the latest. */

const VERSION = 1;

export class Memory {
  #key;
  /** @type {Record<string, any>} */
  #values;

  /** @param {string} pack */
  constructor(pack) {
    this.#key = `housebook.${VERSION}.${pack}`;
    this.#values = JSON.parse(sessionStorage.getItem(this.#key) ?? localStorage.getItem(this.#key) ?? "{}");
    sessionStorage.setItem(this.#key, JSON.stringify(this.#values));
  }

  /** @param {string} name */
  get(name) {
    return this.#values[name];
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#values[name] = value;
    sessionStorage.setItem(this.#key, JSON.stringify(this.#values));
    const latest = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
    localStorage.setItem(this.#key, JSON.stringify({ ...latest, [name]: value }));
  }
}

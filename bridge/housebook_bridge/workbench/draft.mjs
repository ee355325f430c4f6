/** The pack's own files, and the unsaved text over them. All of this browser's tabs share one draft. */

const VERSION = 1;
const MOST_UNDOS = 500;

/**
 * @typedef {object} Edit
 * @property {string} text
 * @property {string | null} version Of the file that it was made from. Null for a new one.
 */

/** Fires `change` when any text, drafted or saved, may have changed. */
export class Draft extends EventTarget {
  /** @type {Map<string, Protocol.SavedFile>} */
  saved = new Map();
  isShipped = false;
  /** From a save until the bridge has taken it up. Meanwhile its rules are still those from before. */
  isLanding = false;
  /** @type {Record<string, Edit>} */
  #edits = {};
  /** @type {Map<string, {undo: Edit[], redo: Edit[]}>} */
  #histories = new Map();
  #key = "";
  #ask;

  /** @param {Protocol.Call} ask */
  constructor(ask) {
    super();
    this.#ask = ask;
    addEventListener("storage", ({ key }) => {
      if (key !== this.#key) return;
      this.#recall();
      this.dispatchEvent(new Event("change"));
    });
  }

  /** @returns {Protocol.Texts} Only those that differ from their files. */
  get texts() {
    return Object.fromEntries(Object.entries(this.#edits).map(([file, { text }]) => [file, text]));
  }

  get files() {
    return [...new Set([...this.saved.keys(), ...Object.keys(this.#edits)])].sort();
  }

  /** The drafted files that something else has changed since. */
  get conflicts() {
    return Object.keys(this.#edits).filter((file) => this.#edits[file].version !== this.#onDisk(file).version);
  }

  /** @param {string} file */
  textOf(file) {
    return this.#current(file).text;
  }

  /**
   * @param {string} file One that is not there yet is added.
   * @param {string} text
   * @param {boolean} goesOn Whether one undo takes back this along with the change before it.
   */
  set(file, text, goesOn = false) {
    const [now, history] = [this.#current(file), this.#historyOf(file)];
    if (text === now.text) return;
    if (!goesOn || !history.undo.length) history.undo = [...history.undo.slice(-MOST_UNDOS), now];
    history.redo = [];
    this.isLanding = false;
    this.#take({ [file]: { ...now, text: text.replace(/\r\n?/g, "\n").normalize() } });
  }

  /**
   * @param {string} file
   * @param {"undo" | "redo"} way
   */
  step(file, way) {
    const history = this.#historyOf(file);
    const edit = history[way].pop();
    if (!edit) return;
    history[way === "undo" ? "redo" : "undo"].push(this.#current(file));
    this.#take({ [file]: edit });
  }

  /**
   * @param {string} file
   * @param {"undo" | "redo"} way
   */
  canStep(file, way) {
    return this.#historyOf(file)[way].length > 0;
  }

  /** @param {string[]} files Each goes back to what is saved. Undo brings its text back. */
  discard(files) {
    for (const file of files) this.set(file, this.#onDisk(file).text);
  }

  /** @param {string} file The user has seen both texts, and wants the drafted one to replace the other. */
  overrule(file) {
    this.#take({ [file]: { ...this.#onDisk(file), text: this.textOf(file) } });
  }

  /** @param {string} pack Catches up with its files. */
  async open(pack) {
    const { files, shipped } = await this.#ask("files");
    [this.#key, this.isShipped, this.isLanding] = [`housebook.draft.${VERSION}.${pack}`, shipped, false];
    this.#recall();
    this.#setSaved(files);
  }

  async save() {
    const sent = { ...this.#edits };
    this.isLanding = true;
    try {
      const { files } = await this.#ask("save", { files: sent });
      // What was typed meanwhile, and what undo brings back, now start from the files just written.
      for (const { file, version } of /** @type {Protocol.SavedFile[]} */ (files).filter(({ file }) => file in sent)) {
        const { undo, redo } = this.#historyOf(file);
        const base = sent[file].version;
        for (const edit of [this.#edits[file], ...undo, ...redo]) if (edit?.version === base) edit.version = version;
      }
      this.#store();
      this.#setSaved(files);
    } catch (error) {
      this.isLanding = false;
      if (/** @type {Protocol.Problem} */ (error).code === "file-changed") this.#setSaved((await this.#ask("files")).files);
      throw error;
    }
  }

  /** @param {Protocol.SavedFile[]} files */
  #setSaved(files) {
    this.saved = new Map(files.map((each) => [each.file, each]));
    this.#take({});
  }

  /** @param {Record<string, Edit>} edits */
  #take(edits) {
    const all = Object.entries({ ...this.#edits, ...edits });
    this.#edits = Object.fromEntries(all.filter(([file, { text }]) => text !== this.#onDisk(file).text));
    this.dispatchEvent(new Event("change"));
    // A tab with nothing new to store must not write over what another is typing.
    if (Object.keys(edits).length || Object.keys(this.#edits).length < all.length) this.#store();
  }

  #store() {
    localStorage.setItem(this.#key, JSON.stringify(this.#edits));
  }

  #recall() {
    this.#edits = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
  }

  /** @type {(file: string) => Edit} */
  #onDisk = (file) => ({ text: this.saved.get(file)?.text ?? "", version: this.saved.get(file)?.version ?? null });

  /** @type {(file: string) => Edit} */
  #current = (file) => (Object.hasOwn(this.#edits, file) ? this.#edits[file] : this.#onDisk(file));

  /** @param {string} file */
  #historyOf(file) {
    const history = this.#histories.get(file) ?? { undo: [], redo: [] };
    this.#histories.set(file, history);
    return history;
  }
}

/** Pasting or dropping a list, seeing how it is understood, and adding it to the catalogue. */

import { button, el, label } from "/common/dom.mjs";
import { explain } from "/common/error.mjs";
import { latestOnly } from "/common/latest-only.mjs";
import { withCode } from "./diagnostics.mjs";
import { drawReport, menu } from "./import-report.mjs";
import { afterPause, isFirstClick, part } from "./page.mjs";
import { redraw } from "./steady.mjs";

/** What fits in a message to the bridge, once it is encoded. */
const MOST_BYTES = 180_000;

export class ListImport {
  /** @type {{name: string, content: Blob} | null} */
  #list = null;
  /** @type {Protocol.ImportChoices} */
  #choices = afresh("");
  /** @type {Protocol.ImportReport | null} Null while it is out of date. */
  #report = null;
  /** Counts the changes, so that a late answer is known for one. */
  #version = 0;
  #desk;

  #type = el("span");
  #text = el("textarea", { rows: 3, wrap: "off", spellcheck: "false", "aria-label": "The list", placeholder: "Paste rows from a spreadsheet, with their headers" });
  #file = el("input", { type: "file", accept: ".csv,.tsv,.xlsx,.ods", "aria-label": "Or choose a file" });
  #shown = el("div", { class: "understood" });
  #state = el("p", { role: "status" });
  #add = button("Add to the catalogue", (event) => isFirstClick(event) && this.#save(), { class: "primary", "aria-disabled": "true" });
  #dialog = el("dialog", { id: "import", class: "panel", "aria-labelledby": "import-title" });

  /** @param {import("./desk.mjs").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    const close = button("Close", () => this.#dialog.close(), { class: "quiet" });
    this.#dialog.append(
      el("div", { class: "heading" }, el("h2", { id: "import-title" }, "Import a list"), this.#type, close),
      this.#text,
      el("p", { class: "hint" }, "Or drop a CSV, TSV, xlsx or ods file here. ", this.#file),
      this.#shown,
      el("footer", {}, this.#state, this.#add),
    );
    document.body.append(this.#dialog);
    part("#openers").append(button("Import a list", () => this.#open(), { class: "quiet" }));
    desk.addEventListener("rules", () => this.#dialog.open && this.#list && this.#changed());
    this.#text.addEventListener("input", () => this.#takeText());
    this.#file.addEventListener("change", () => this.#takeFile(this.#file.files?.[0]));
    this.#listenForLists(() => desk.isOnline && !desk.draft.isShipped);
  }

  /** @param {() => boolean} isAble */
  #listenForLists(isAble) {
    const hasFile = (/** @type {DragEvent} */ event) => isAble() && event.dataTransfer?.types.includes("Files");
    document.addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      this.#open();
      this.#takeFile(event.dataTransfer?.files[0]);
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const isTyping = event.target instanceof Element && event.target.closest("textarea, input:not([type=file])");
      if (!isAble() || isTyping || !/[\t,;].*\r?\n./.test(text.slice(0, 20_000))) return;
      event.preventDefault();
      this.#open();
      this.#text.value = text;
      this.#takeText();
    });
  }

  #open() {
    if (this.#dialog.open) return;
    const { description } = this.#desk.savedSchema;
    const records = description.records.map(({ name }) => name).filter((name) => !name.includes("."));
    if (!records.includes(this.#choices.type))
      this.#choices = afresh(this.#desk.savedSchema.recordsMarked("gear")[0] ?? records[0] ?? "");
    const choose = (/** @type {string} */ type) => ((this.#choices = afresh(type)), this.#changed());
    const options = records.map((name) => [name, label(name)]);
    this.#type.replaceChildren(el("label", {}, "Each row is a ", menu(options, this.#choices.type, choose)));
    this.#dialog.showModal();
    this.#text.focus();
    if (this.#list) this.#changed();
  }

  #takeText() {
    const { value } = this.#text;
    const name = `${this.#choices.type}-list.${value.includes("\t") ? "tsv" : "csv"}`;
    this.#file.value = "";
    this.#take(value.trim() ? { name, content: new Blob([value]) } : null);
  }

  /** @param {File | undefined} file */
  #takeFile(file) {
    if (!file) return;
    this.#text.value = "";
    this.#take({ name: file.name, content: file });
  }

  /** @param {{name: string, content: Blob} | null} list */
  #take(list) {
    // What was chosen for a list stays while its rows are corrected.
    const headers = this.#text.value.trimStart().split("\n", 1)[0] || list?.name;
    if (headers !== this.#headers) this.#choices = afresh(this.#choices.type);
    [this.#list, this.#headers] = [list, headers];
    this.#changed();
  }

  /** @type {string | undefined} */
  #headers;

  #changed() {
    this.#version++;
    this.#report = null;
    this.#tell(this.#list ? "Reading…" : "");
    if (this.#list) this.#readSoon();
    else this.#shown.replaceChildren();
  }

  #readSoon = afterPause(200, latestOnly(() => this.#read()));

  async #read() {
    const [list, version] = [this.#list, this.#version];
    if (!list) return;
    try {
      if (list.content.size > MOST_BYTES) throw new Error("This list is too large for the page. Use `housebook import`.");
      const bytes = new Uint8Array(await list.content.arrayBuffer());
      const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      /** @type {Protocol.ImportReport} */
      const report = await this.#desk.askSaved("import", { name: list.name, content, choices: this.#choices });
      if (version !== this.#version) return;
      this.#report = report;
      redraw(this.#shown, ...drawReport(report, this.#choices, () => this.#changed()));
      this.#tell(summary(report));
    } catch (error) {
      if (version !== this.#version) return;
      const { tabs } = /** @type {{problem?: {tabs?: string[]}}} */ (error).problem ?? {};
      const choose = (/** @type {string} */ tab) => ((this.#choices.sheet = tab), this.#changed());
      this.#shown.replaceChildren(...(tabs ?? []).map((tab) => button(tab, () => choose(tab), { class: "quiet" })));
      this.#tell(tabs ? "Several tabs hold a list. Choose one." : explain(error));
    }
  }

  async #save() {
    const report = this.#report;
    if (!report?.ready) return;
    const [list, version] = [this.#list, ++this.#version];
    [this.#report, this.#list] = [null, null];
    this.#tell("Saving…");
    const files = Object.fromEntries(Object.entries(report.texts).map(([file, text]) => [file, { text, version: null }]));
    const failure = await this.#desk.askSaved("save", { files }).then(() => null, (error) => error);
    if (version !== this.#version) return;
    if (failure) {
      this.#list = list;
      await this.#read();
      return this.#tell(failure.code === "too-large" ? "This list is too large for the page. Use `housebook import`." : explain(failure));
    }
    this.#text.value = this.#file.value = "";
    this.#shown.replaceChildren();
    this.#tell(`Added. The catalogue follows \`${Object.keys(files)[1]}\` in the pack's folder, so make your changes there.`);
  }

  /** @param {string} text */
  #tell(text) {
    this.#state.replaceChildren(...withCode(text));
    this.#add.ariaDisabled = String(!this.#report?.ready);
  }
}

/** @type {(type: string) => Protocol.ImportChoices} */
const afresh = (type) => ({ type, sheet: "", columns: {}, empty: {}, means: {}, defaults: {}, convert: "" });

/** @param {Protocol.ImportReport} report */
function summary({ ready, rows, columns, problems }) {
  const count = (/** @type {number} */ n, /** @type {string} */ one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
  const having = (/** @type {string} */ wanted) => rows.filter((row) => row.problems.some(({ severity }) => severity === wanted)).length;
  if (ready) {
    const doubts = having("warning") ? ` ${count(having("warning"), "row has", "rows have")} a warning.` : "";
    return `${count(rows.filter((row) => row.is_entry).length, "entry", "entries")}.${doubts} Nothing is written yet.`;
  }
  const open = columns.filter(({ holds }) => !holds).length;
  const todo = [open && `Say what ${count(open, "column holds", "columns hold")}.`, having("error") && `${count(having("error"), "row has", "rows have")} a mistake.`];
  return todo.filter(Boolean).join(" ") || (problems.length ? "This cannot be added as it is." : "There is no entry below the headers.");
}

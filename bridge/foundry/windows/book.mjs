// The rulebook as a journal. Foundry sends every journal to every browser, so only the players' copy is ever put in one.

import { ask } from "../link/relay.mjs";
import { notify } from "../notices.mjs";

const VERSION = 1;
const SORT_STEP = 100_000;

/** @type {Promise<void> | undefined} */
let writing;

/** Makes the journal, or brings it up to date. */
export const writeBook = () => (writing ??= write().finally(() => (writing = undefined)));

async function write() {
  /** @type {Protocol.Book} */
  const { title, parts } = await ask("book");
  const journal = game.journal.find((each) => Boolean(each.getFlag("housebook", "book"))) ?? (await create(title));
  if (!journal) return;
  const written = journal.pages.filter((page) => Boolean(page.getFlag("housebook", "part")?.id));
  const edited = written.filter((page) => page.getFlag("housebook", "part")?.print !== fingerprint(page));
  for (const page of edited) await page.setFlag("housebook", "part", { version: VERSION, id: "", print: 0 });
  const ours = written.filter((page) => !edited.includes(page));
  const pages = parts.map(({ id }) => ours.find((page) => page.getFlag("housebook", "part")?.id === id));
  for (const [index, part] of parts.entries()) await writePage(journal, pages[index], part, index);
  for (const page of ours.filter((each) => !pages.includes(each))) await page.delete();
  const kept = edited.map(({ name }) => ` You had edited "${name}", so it stays as a page of your own.`);
  notify("info", `The journal "${journal.name}" is up to date.${kept.join("")}`);
}

/** @param {string} name */
function create(name) {
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const flags = { housebook: { book: { version: VERSION } } };
  return CONFIG.JournalEntry.documentClass.create({ name, ownership, flags });
}

/**
 * @param {JournalEntry} journal
 * @param {JournalEntryPage | undefined} old
 * @param {Protocol.Book["parts"][number]} part
 * @param {number} place
 */
async function writePage(journal, old, { id, title, html }, place) {
  const text = { content: html, format: CONST.JOURNAL_ENTRY_PAGE_FORMATS.HTML };
  await old?.update({ text });
  const fresh = { name: title, type: /** @type {const} */ ("text"), text, sort: (place + 1) * SORT_STEP };
  const page = old ?? (await journal.createEmbeddedDocuments("JournalEntryPage", [fresh]))?.[0];
  // Foundry cleans what it stores, so the print is taken of what came back.
  await page?.setFlag("housebook", "part", { version: VERSION, id, print: fingerprint(page) });
}

/**
 * Tells whether a page has been edited. The browser's own digests need https.
 * @param {JournalEntryPage} page
 */
const fingerprint = ({ text }) =>
  [...(text.content ?? "")].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);

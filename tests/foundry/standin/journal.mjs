// @ts-nocheck
import { Collection, Document, fromUuidSync, KINDS } from "./documents.mjs";
import { utils, write } from "./world.mjs";

async function create(within, data) {
  const uuid = `${within}.${utils.randomID()}`;
  await write(uuid, data, true);
  return fromUuidSync(uuid);
}

export class JournalEntry extends Document {
  static create(data) {
    return create("JournalEntry", data);
  }
  get name() {
    return this._source.name;
  }
  get pages() {
    return new Collection("JournalEntryPage", `${this.uuid}.`);
  }
  createEmbeddedDocuments(kind, list) {
    return Promise.all(list.map((data) => create(`${this.uuid}.${kind}`, data)));
  }
}

export class JournalEntryPage extends Document {
  get name() {
    return this._source.name;
  }
  /** Foundry's server parses HTML before it stores it, so what comes back may be spelt otherwise. */
  get text() {
    const { body } = new DOMParser().parseFromString(this._source.text.content, "text/html");
    return { ...this._source.text, content: body.innerHTML };
  }
  delete() {
    return write(this.uuid, null);
  }
}

Object.assign(KINDS, { JournalEntry, JournalEntryPage });

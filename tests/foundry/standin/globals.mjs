// @ts-nocheck
import { Combat, CombatTracker } from "./combat.mjs";
import { ChatMessage, Collection, fromUuidSync, Macro, Roll, TokenDocument, Users } from "./documents.mjs";
import { ApplicationV2, ClientSettings, notifications } from "./interface.mjs";
import { JournalEntry } from "./journal.mjs";
import { post, query, utils, VERSION } from "./world.mjs";

export const socketListeners = [];

export const game = {
  ready: false,
  release: { generation: VERSION },
  system: { id: query.get("system") },
  modules: new Map(),
  settings: new ClientSettings(),
  users: new Users("User"),
  actors: new Collection("Actor"),
  scenes: { contents: [{ tokens: new Collection("Token") }] },
  messages: new Collection("ChatMessage"),
  journal: new Collection("JournalEntry"),
  macros: new Collection("Macro"),
  combats: new Collection("Combat"),
  get user() {
    return fromUuidSync(`User.${query.get("user")}`);
  },
  socket: {
    emit: (channel, data, { recipients } = {}) => post({ channel, data, recipients }),
    on: (channel, listener) => socketListeners.push({ channel, listener }),
  },
};

export const foundry = {
  utils: { ...utils, fromUuidSync },
  applications: { api: { ApplicationV2 } },
  documents: { ChatMessage, TokenDocument },
  dice: { Roll },
};

const statuses = ["dead", "unconscious", "stun", "bleeding"].map((id) => ({ id, name: id }));

export const CONFIG = {
  ChatMessage: { documentClass: ChatMessage },
  Combat: { documentClass: Combat },
  JournalEntry: { documentClass: JournalEntry },
  Macro: { documentClass: Macro },
  // Version 14 keys them by id. Its list methods are gone once a game system sets its own.
  statusEffects: VERSION < 14 ? statuses : Object.fromEntries(statuses.map((each) => [each.id, each])),
  specialStatusEffects: { DEFEATED: "dead" },
};

export const CONST = {
  TOKEN_DISPLAY_MODES: { NONE: 0, HOVER: 30, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  JOURNAL_ENTRY_PAGE_FORMATS: { HTML: 1 },
  DOCUMENT_OWNERSHIP_LEVELS: { OBSERVER: 2, OWNER: 3 },
};

export const canvas = { tokens: { controlled: [] } };
export const ui = { notifications, combat: new CombatTracker() };

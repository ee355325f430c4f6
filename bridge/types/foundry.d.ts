/** What the Foundry module stores, and what its clients send each other. */
declare namespace Table {
  type Mode = "public" | "private" | "blind" | "self";

  /** What a user asks for. The host believes none of it until it is checked. */
  interface Order {
    id: string;
    action: string;
    actor: string | null;
    targets: string[];
    inputs: Protocol.Values;
    dice: Protocol.Values;
    options: Protocol.Values;
    mode: Mode;
    followUp?: { card: string; index: number };
  }

  /** An input that lives on a token: its stats, or a piece of its gear. */
  interface Party {
    /** As the record names it: `attacker`, `target@2`. */
    input: string;
    token: string;
    record: string;
    gear?: string;
  }

  /** A checked order. Stats are read from `parties` at the last moment. */
  interface Plan extends Protocol.Request {
    key: string;
    parties: Party[];
    sender: string;
    mode: Mode;
    /** The inputs that a player set. */
    ownChoices?: string[];
    /** The message of a card that went stale. Its place in the queue is this one's. */
    replaces?: string;
    followUp?: Order["followUp"];
  }

  type Resolved = Pick<Protocol.JournalEntry, "request" | "record">;

  interface Change {
    input: string;
    path: string;
    before: any;
    after: any;
  }

  /** A change held against today's value. */
  interface Row extends Change {
    who: string;
    slot: Protocol.Slot | undefined;
    now: any;
  }

  /** Why changes were not written, and what the GM has to decide. */
  interface Doubt {
    reason: "edit" | "stale" | "order" | "partial";
    rows: Row[];
  }

  interface ActorFlags {
    version: number;
    records: { record: string; values: Protocol.Values }[];
    gear: { record: string; name: string; values: Protocol.Values }[];
    receipts: { key: string; changes: Change[] }[];
  }

  interface Fact {
    name: string;
    value: any;
  }

  interface Offer {
    index: number;
    label: string;
    action: string;
    given: string[];
  }

  /** A token, and what players may call it. */
  interface Named {
    token: string;
    name: string;
  }

  /** The part of a record that players may see. */
  interface Summary {
    actor: Named | null;
    choices: Fact[];
    results: Fact[];
    targets: (Named & { results: Fact[] })[];
    rolls: (Protocol.Roll & { typed: boolean })[];
    messages: string[];
    reasons: string[];
    offers: Offer[];
  }

  interface Card {
    version: number;
    key: string;
    action: string;
    parties: Party[];
    sender: string;
    mode: Mode;
    /** Null on a blind card, so that nothing of it reaches a player's browser. */
    summary: Summary | null;
    state: "nothing" | "waiting" | "applied" | "undone" | "discarded";
    /** The parties that have changes, by input. */
    changed: string[];
    /** The follow-ups that have been taken. */
    taken: number[];
    /** How often one was given back, by discarding its card. */
    retakes: number;
    /** The card and button that this one came from. */
    followUp?: Order["followUp"];
    ownChoices?: Plan["ownChoices"];
    replaces?: Plan["replaces"];
  }

  interface Question extends Omit<Protocol.Question, "target"> {
    id: string;
    who: string;
    by: string | null;
    action: string;
    /** The players who are being asked. */
    waitingFor: string[];
  }

  interface Status {
    state: "connected" | "broken-rules" | "away" | "unpaired" | "no-gm";
    digest: string | null;
    packs: string[];
  }

  interface Mapping {
    fields: { field: string; path: string }[];
    /** Where a sheet keeps a figure that a converter takes, by the input's name. */
    figures: { field: string; path: string }[];
  }

  interface Preset {
    title: string;
    system: string | null;
    note: string;
    fields: Record<string, string>;
    figures: Record<string, string>;
  }

  interface Clocks {
    round: number;
    running: { id: string; since: number }[];
  }
}

interface SettingConfig {
  "housebook.pairing": string;
  "housebook.lastChoices": string;
  "housebook.autoApply": boolean;
  "housebook.playerDice": boolean;
  "housebook.hideNames": boolean;
  "housebook.mapping": string;
  "housebook.macrosOffered": boolean;
}

interface FlagConfig {
  Actor: { housebook: { state: Table.ActorFlags } };
  ChatMessage: { housebook: { card: Table.Card } };
  Combat: { housebook: { clocks: Table.Clocks } };
  User: { housebook: { host: string } };
}

interface ModuleConfig {
  housebook: { api: object };
}

interface RequiredModules {
  housebook: true;
}

/** Nothing but registration runs before the `ready` hook. */
interface AssumeHookRan {
  ready: never;
}

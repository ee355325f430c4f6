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
    /** The gear's id, if it is an item of the sheet. */
    item?: string;
  }

  /** A checked order. Stats are read from `parties` at the last moment. */
  interface Plan extends Protocol.Request {
    key: string;
    parties: Party[];
    sender: string;
    mode: Mode;
    /** The id that its card is to have, where a player has been given it beforehand. */
    message?: string;
    brief?: boolean;
    /** The inputs that a player set. */
    ownChoices?: string[];
    followUp?: Order["followUp"];
  }

  type Resolved = Pick<Protocol.JournalEntry, "request" | "record">;

  interface Change {
    input: string;
    path: string;
    before: any;
    after: any;
    lasts?: Protocol.Lasts;
  }

  /** When a card was made. */
  interface Moment {
    combat: string;
    round: number;
    /** Those of its tokens whose turn in that round was still to come. */
    toAct: string[];
    /** How many turns of that round had begun, where the rules run them. */
    turn?: number;
  }

  interface End {
    /** The rounds that have yet to begin or, with `until`, 1 until that token has acted. */
    left: number;
    until?: string;
    /** The fight that counts it, and the round of that fight in which it falls. */
    combat?: string;
    round?: number;
    /** Where the rules run the turns, any turn of that token after this place ends it. */
    since?: Tracker.Place;
  }

  /** One change of a timed field: by the card with this key, by running out, or else by hand. */
  interface Setting extends Pick<Change, "before" | "after" | "lasts"> {
    key?: string;
    ranOut?: boolean;
    ends: End[];
  }

  interface Timer {
    record: string;
    gear?: string;
    path: string;
    history: Setting[];
  }

  /** Something that the GM must see before a card is applied or undone, with the figures that they may change. */
  interface Concern {
    text: string;
    lines: string[];
    boxes: { id: string; caption: string; record: string; path: string; slot: Protocol.Slot; value: any }[];
  }

  /** What the GM was shown, and the boxes that they changed. */
  interface Decision {
    seen: Concern[];
    values: { id: string; value: any }[];
  }

  interface ActorFlags {
    version: number;
    records: { record: string; values: Protocol.Values }[];
    gear: { record: string; name: string; values: Protocol.Values }[];
    /** Those of version 1.0 have no `mode` or `entry`. */
    receipts: { key: string; mode?: Mode; entry?: string; changes: Change[] }[];
    timers: Timer[];
    /** What the receipts count as done to items, until the items have it too. Each change is a path and a value. */
    unsaved: { item: string; changes: [string, any][] }[];
  }

  interface ItemFlags {
    version: number;
    /** Each holds while the sheet says `over` of that field. */
    own: { field: string; value: any; over: string }[];
    /** Figures that the rules do not use, and that its owner has been shown. */
    seen: string[];
    conversion: string;
    /** What its owner has said, where the sheet cannot say. */
    worn: boolean | null;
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
    /** Null on a card for GMs alone, so that nothing of it reaches a player's browser. */
    summary: Summary | null;
    state: "nothing" | "waiting" | "applied" | "undone" | "discarded";
    /** The parties that have changes, by input. */
    changed: string[];
    /** The follow-ups that have been taken. */
    taken: number[];
    /** The keys of those that were marked as taken before they had a card. */
    begun?: string[];
    /** How often one was given back, by discarding its card. */
    retakes: number;
    /** The card and button that this one came from. */
    followUp?: Order["followUp"];
    ownChoices?: Plan["ownChoices"];
    moment?: Moment;
    /** The tracker made it, and it is drawn as one line. */
    brief?: boolean;
    /** The journal's key for its latest outcome, once it has been resolved again. */
    entry?: string;
    /** In version 1.0, the message of the card that this one took the place of. */
    replaces?: string;
  }

  interface Question extends Omit<Protocol.Question, "target"> {
    id: string;
    who: string;
    by: string | null;
    action: string;
    /** In the actor's question, what players may call each target; null for a hidden one. */
    targets: (string | null)[];
    /** What was wrong with the last answer. */
    problem?: string;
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
    items: Sheets.ItemKind[];
  }

  interface Clock {
    id: string;
    /** The round in which its condition began. */
    since: number;
    /** The round in which it is next due. Version 1.0 did not store it. */
    next?: number;
    stopped?: boolean;
  }

  interface Clocks {
    /** The round that the tracker was last seen in. */
    round: number;
    running: Clock[];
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
  ChatMessage: { housebook: { card: Table.Card; note: { version: number; title: string; lines: string[] } } };
  Combat: { housebook: { clocks: Table.Clocks; turns: Tracker.Log } };
  Item: { housebook: { kept: Table.ItemFlags } };
  JournalEntry: { housebook: { book: { version: number } } };
  /** A page that the GM has edited has no `id`. */
  JournalEntryPage: { housebook: { part: { version: number; id: string; print: number } } };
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

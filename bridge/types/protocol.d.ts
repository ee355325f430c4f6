/** The messages of docs/protocol.md. */
declare namespace Protocol {
  /** Inputs, fields or facts by name. Only the pack knows their types. */
  type Values = Record<string, any>;
  type Call = (method: string, params?: Values) => Promise<any>;

  interface Shelf {
    games: { name: string; description: string }[];
    packs: { name: string; folder: string }[];
    home: string;
  }

  interface NameInPlay {
    name: string;
    kind: "input" | "fact" | "roll";
    description: string;
    tests: string[];
    test: string;
    value: string;
    choices: string[] | null;
  }

  interface Test {
    name: string;
    test: string;
    value: string;
  }

  interface Ways {
    name: string;
    kind: string;
    description: string;
    ways: { way: "add" | "multiply" | "set" | "except" | "replace" | "disable"; value: string }[];
    choices: string[] | null;
    own: { file: string; line: number } | null;
    why_not: string | null;
    names: NameInPlay[];
  }

  interface Written {
    text: string;
    effect?: string;
    notes?: string[];
    failing?: string[];
  }

  interface Bar {
    label: string;
    now: number;
    before: number | null;
    text: string;
    was: string | null;
  }

  interface Chart {
    kind: "yes_no" | "scale" | "values";
    headline: string | null;
    was: string | null;
    bars: Bar[];
    /** To send back as `before`. */
    chances: Record<string, number>;
  }

  interface Named {
    name: string;
    description: string;
    marks: string[];
  }

  interface Type {
    kind: "whole" | "number" | "yes_no" | "text" | "dice" | "choice" | "record";
    name: string | null;
    optional: boolean;
    min: number | null;
    max: number | null;
    /** The name of the unit that a number is measured in. */
    unit?: string;
  }

  interface Unit {
    name: string;
    spelling: string;
    /** How many of this unit each spelling is. Keys are in lower case, without spaces, dots or hyphens. */
    worth: Record<string, number>;
  }

  interface ImportChoices {
    type: string;
    sheet: string;
    columns: Record<string, string>;
    empty: Record<string, string[]>;
    means: Record<string, Record<string, string>>;
    defaults: Record<string, string>;
    convert: string;
  }

  interface ImportProblem {
    severity: "error" | "warning";
    message: string;
    help: string | null;
    column: string | null;
    fix: "empty" | "means" | "convert" | null;
    field?: string;
    text?: string;
  }

  interface ImportPreview {
    name: string;
    case: string;
    value: string;
    least: number | null;
    mean: number | null;
    greatest: number | null;
  }

  interface ImportReport {
    type: string;
    tab: string;
    tabs: string[];
    fields: Record<string, string[]>;
    lacking: string[];
    columns: { column: string; header: string; holds: string | null; why: string; samples: string[] }[];
    conversions: { name: string; rates: Record<string, string> }[];
    problems: ImportProblem[];
    rows: {
      row: number;
      name: string;
      is_entry: boolean;
      fields: Record<string, string>;
      previews: ImportPreview[];
      problems: ImportProblem[];
    }[];
    ready: boolean;
    texts: Texts;
  }

  interface Slot extends Named {
    type: Type;
    required: boolean;
    default?: any;
  }

  interface Action extends Named {
    inputs: Slot[];
    results: string[];
    facts: (Named & { type: Type; private: boolean; formula: string })[];
    rolls: (Named & { shared: boolean })[];
    repeats: { rounds: number } | null;
    sample: Values;
  }

  interface UsableRoll {
    name: string;
    /** Null if they depend on another roll, or on what is not filled in. */
    dice: string | null;
    /** The rules read its single dice, so a total is not enough. */
    by_face?: boolean;
  }

  interface Diagnostic {
    code: string;
    severity: string;
    message: string;
    file: string;
    line: number;
    column: number;
    help: string | null;
  }

  interface News {
    code: "rules-added" | "rules-removed" | "held-back" | "files-removed";
    message: string;
    names: string[];
  }

  interface Rules {
    digest: string;
    packs: string[];
    diagnostics: Diagnostic[];
    /** Only in `rules_changed`. */
    news?: News[];
  }

  interface Description extends Rules {
    pack_id: string;
    actions: Action[];
    records: { name: string; description: string; fields: Slot[]; each: string | null }[];
    choices: { name: string; description: string; values: string[]; ordered: boolean }[];
    units: Unit[];
    options: Slot[];
  }

  interface Reading {
    values: Values;
    rates: Record<string, number>;
    problems: Record<string, string>;
    conversions: { name: string; field: string; text: string }[];
  }

  interface Book {
    title: string;
    gm: boolean;
    parts: { id: string; title: string; html: string }[];
  }

  interface Entry {
    name: string;
    aliases: string[];
    record: string;
    note: string | null;
    source: string | null;
    fields: Values;
  }

  interface Request {
    action: string;
    inputs: Values;
    options?: Values;
    dice?: Values;
    seed?: number;
  }

  interface Roll {
    name: string;
    dice: string;
    faces: number[] | null;
    sides: number[] | null;
    total: number;
    /** Indexes into `faces`. */
    dropped?: number[];
    extra?: number[];
    /** Each face's die, if any has faces of its own. */
    kinds?: string[];
  }

  interface Step {
    rule: string;
    text: string | null;
    file: string;
    line: number;
    source: string | null;
    fact: string | null;
    effect: string;
    value: any;
    overrode: string[];
  }

  /** Figures are referred to by their index. */
  interface Account {
    version: number;
    figures: Figure[];
    results: number[];
    others: number[];
    targets: string[];
    note: string;
  }

  interface Figure {
    kind: "fact" | "field" | "roll" | "input" | "option" | "table" | "function" | "rule";
    name: string;
    value: any;
    steps: AccountStep[];
    target?: number;
  }

  interface AccountStep extends Partial<Omit<Step, "text">> {
    text?: string;
    condition?: string;
    sentence?: string;
    uses?: number[];
  }

  interface FollowUp {
    action: string;
    label: string;
    inputs: Values;
    seed: number;
    to: "all" | "gm";
    carried: Record<string, string>;
  }

  /** One or the other. `until` names an input. */
  interface Lasts {
    rounds?: number;
    until?: string;
  }

  /** The record of an action. */
  interface Outcome extends Required<Omit<Request, "dice">> {
    version: number;
    rules: { packs: string[]; digest: string };
    rolls: Roll[];
    facts: Values;
    changes: { path: string; before: any; after: any; lasts?: Lasts }[];
    messages: { text: string; to: "all" | "gm"; rule: string }[];
    follow_ups: FollowUp[];
    trace: Step[];
  }

  interface JournalEntry {
    id: number;
    time: string;
    key: string;
    request: Request;
    record: Outcome;
    /** Only where it was asked for. */
    account: Account;
  }

  interface Question {
    /** Null if it is for the actor. */
    target: number | null;
    input: string;
    description: string;
    choices: (string | boolean)[] | null;
    default: any;
    facts: Values;
    rolls: Roll[];
  }

  interface Problem {
    code: string;
    message: string;
    path?: string;
    suggestion?: string;
    reasons?: { rule: string; text: string }[];
    diagnostics?: Diagnostic[];
  }
}

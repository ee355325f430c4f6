/** The module's presets.json. */
declare namespace Sheets {
  interface Preset {
    title: string;
    /** The game system's id. */
    system: string;
    note: string;
    fields: Record<string, string>;
    figures: Record<string, string>;
    items: ItemKind[];
    ways?: Ways;
  }

  /** Which items are one of the rules' records. An item is of the first kind that fits, and has one of its paths. */
  interface ItemKind {
    record: string;
    /** The item's type, or empty for any. */
    type: string;
    /** Values that the item must have, by path. */
    where?: Record<string, unknown>;
    /** Where the type says nothing, the field that such an item has filled in. Its owner is asked if it is worn. */
    knownBy?: string;
    /** The field of its actor's stats that it fills while it is worn. */
    slot?: string;
    /** The path that says whether it is worn. Without one, it is until its owner says not. */
    worn?: string;
    cells: Cell[];
  }

  interface Cell {
    /** A field of the record, or `unit` for the scale of its dice and figures. */
    field: string;
    path?: string;
    /** What every such item has, in place of a path. */
    text?: string;
    /** What the sheet's words stand for, in lower case. "" is nothing. */
    means?: Record<string, string>;
    /** The path of its maximum. 0 out of 0 is not counted. */
    outOf?: string;
  }

  /** How a game system gets from the numbers that it stores to those that it shows. */
  interface Ways {
    /** For each total that it works out, the stored number that goes into it. An actor with no total shows that. */
    totals?: Record<string, string>;
    /** The start of the paths of pools whose value and maximum both get a bonus, and which are shown as 0 or more. */
    raisedPools?: string;
    /** Paths at which 0 means that there is no value. */
    emptyAtZero?: string[];
    /** Statuses that it sets and acts on unasked, in place of which the rules may have their own. */
    ownStatuses?: string[];
    /** Wrong paths that an earlier release's preset saved, each with the right one. */
    corrected?: Record<string, string>;
  }
}

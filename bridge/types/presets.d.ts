/** The module's presets.json. */
declare namespace Sheets {
  interface Preset {
    title: string;
    /** The game system's id. */
    system: string;
    note: string;
    fields: Record<string, string>;
    figures: Record<string, string>;
    ways?: Ways;
  }

  /** How a game system gets from the numbers that it stores to those that it shows. */
  interface Ways {
    /** For each total that it works out, the stored number that goes into it. An actor with no total shows that. */
    totals?: Record<string, string>;
    /** The start of the paths of pools whose value and maximum both get a bonus, and which are shown as 0 or more. */
    raisedPools?: string;
    /** An item with these values takes the place of the actor's paths that start with `replaces`. */
    worn?: { replaces: string; item: Record<string, unknown> };
    /** Paths at which 0 means that there is no value. */
    emptyAtZero?: string[];
    /** Statuses that it sets and acts on unasked, in place of which the rules may have their own. */
    ownStatuses?: string[];
    /** Wrong paths that an earlier release's preset saved, each with the right one. */
    corrected?: Record<string, string>;
  }
}

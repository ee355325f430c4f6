declare namespace Protocol {
  /** An action that is run on one combatant, and the input that takes it. */
  interface Routine {
    action: string;
    input: string;
  }

  interface Turns {
    record: string;
    description: string;
    opened_by: Routine;
    closed_by: Routine | null;
    /** The names of fields. */
    left: string | null;
    initiative: string | null;
  }

  interface Description {
    turns: Turns | null;
  }

  interface NextTurn {
    next: string | null;
    order: string[];
    combatants: {
      id: string;
      standing: boolean;
      acting: boolean;
      left: number | null;
      initiative: number | null;
      problem: Problem | null;
    }[];
    opened: { id: string; record: Outcome }[];
  }
}

/** What the module keeps of a combat whose turns follow the rules. An `id` is a combatant's. */
declare namespace Tracker {
  interface Turn {
    id: string;
    /** The GM gave it, so it stands whatever the order says. */
    given?: boolean;
    /** It was ended while a card of it still waited. */
    ending?: boolean;
    over?: boolean;
    /** What passing it cost: one of what is left, or the rest of the round. */
    cost?: "one" | "round";
  }

  interface Round {
    number: number;
    /** Its opening cards' keys start with this. A round that is begun again has new cards. */
    key: string;
    /** Those for whom it has begun, with the initiative that the tracker was given for them. */
    opened: { id: string; initiative: number | null }[];
    sittingOut: string[];
    turns: Turn[];
  }

  interface Log {
    version: number;
    rounds: Round[];
    /** Those whose stats hold this fight's counts. */
    joined: { id: string; token: string }[];
  }

  /** A place in a combat: `turn` is how many turns of that round had begun. */
  interface Place {
    round: number;
    turn: number;
  }

  /** What one user is shown of a combatant. */
  interface Row {
    id: string;
    text: string;
    isProblem?: boolean;
  }

  /** How a combatant behaves in a simulated fight. */
  interface Tactics {
    side: string;
    action: string;
    /** The name of what it carries, or of a catalogue entry. */
    gear: string;
    otherwise: string;
    inputs: Protocol.Values;
    answers: Protocol.Values;
  }

  interface Forecast {
    trials: number;
    margin: number;
    wins: Record<string, number>;
    draws: number;
    rounds: { mean: number };
    standing: Record<string, number>;
    notes: string[];
  }
}

interface SettingConfig {
  "housebook.runTurns": boolean;
  "housebook.turnsOffered": boolean;
}

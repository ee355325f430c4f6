/** The messages of docs/protocol.md that an editor uses. */
declare namespace Protocol {
  /** Text, by each file's path in the pack. */
  type Texts = Record<string, string>;

  interface FileName {
    /** Null for the pack that is served. */
    pack: string | null;
    file: string;
  }

  interface Stretch {
    line: number;
    column: number;
    end_line: number;
    end_column: number;
  }

  type Place = FileName & Stretch;

  interface SavedFile {
    file: string;
    text: string;
    version: string;
  }

  interface Declaration extends Place {
    name: string;
    kind: string;
    description: string;
    written: string;
  }

  type Use = Place & { declarations: Declaration[] };
  type Mistake = Diagnostic & Place & { notes: (Place & { message: string })[] };

  interface Review {
    loads: boolean;
    diagnostics: Mistake[];
    beneath: FileName[];
    text: string | null;
    uses: Use[];
  }

  interface Completion {
    text: string;
    kind: string;
    description: string;
  }

  interface Recipe {
    name: string;
    wish: string;
    topic: string;
    note: string;
    text: string;
  }
}

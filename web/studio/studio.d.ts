// `Studio`: what the studio works on. Only the type checker loads this file.

export as namespace Studio;

/** What the editor shows. */
export interface Program {
  id: string;
  title: string;
  source: string;
  /** The game that it plays, if it is a bot. */
  bot: string | null;
}

/** One's own program, as the browser keeps it. */
export interface Draft extends Program {
  /** Each change has another. */
  revision: string;
  /** When it was changed, as `Date.now()` counts. */
  at: number;
}

/** What the browser knows of the server's copy of a draft. */
export interface Sent {
  /** The revision that the server has confirmed. */
  saved?: string;
  /** Those that the server may hold, and that the draft's text has grown out of. */
  known: string[];
}

export type Mistake = { line?: number | null; explanation: string; traceback?: string };
export type Ask = (type: string, fields?: Wire.Fields) => Promise<any>;

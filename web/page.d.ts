// `Page`: what its sections are made of, and what it keeps. Only the type checker loads this file.

import type { Child } from "./ui/dom.js";

export type { Child, Props, Sketch } from "./ui/dom.js";
export as namespace Page;

export type Group = ReturnType<typeof import("./group/state.js").readGroup>;
export type Contest = NonNullable<Group["contest"]>;

/** One of the server's games, or a script with what it says of itself. */
export type Game = Wire.GameInfo & { script?: string; title?: string; about?: string; icon?: string | null };

export interface Screen {
  /** Its classes in the style sheets, joined by dots. Elements are kept while the first stays the same. */
  name: string;
  /** For the tab. */
  title: string;
  body: Child;
  /** When this or the name changes, the page scrolls to its top. */
  scene?: string;
  /** The game that it shows, whose rules the top bar offers. */
  kind?: string;
  /** Takes keys that are pressed outside any field. */
  press?(key: string): unknown;
}

/** What `main.js` needs from rooms, and from groups. */
export interface Section {
  /** Puts a new connection where the URL says. If a `Refusal` escapes, it is shown and the page reconnects. */
  enter(): Promise<void>;
  /** Takes each message that answers no request. */
  receive(news: Wire.News): void;
  screen(): Screen;
  /** Fetches what the screen lists: after entering, after each change of the URL, and every two seconds. */
  refresh?(): Promise<unknown>;
  /** The URL names another room or group, or none. A new connection follows. */
  exit?(): void;
}

/** A seat as the browser keeps it. */
export interface SavedSeat {
  server: string;
  room: string;
  token: string;
  kind: string;
  /** Of a script. */
  setup?: { script: unknown; title: unknown };
  name: string;
  /** When it ceases to be offered. */
  until: number;
  /** The room's, when it was last seen. */
  status?: string;
  /** Whether a quick match gave it. */
  quick?: boolean;
  missedRound?: number;
}

/** A group as the browser keeps it. */
export type Job = "lesson" | "club" | "evening" | "programming";

/** What a leader does on the way to a contest. */
export type Step = "words" | "where" | "name" | "invite" | "studio" | "start";

export interface SavedGroup {
  server: string;
  code: string;
  token: string;
  /** When it was last open. */
  seen: number;
  title?: string | null;
  leader?: boolean;
  /** What its leader has said that it is for. */
  job?: Job;
  /** The member's. */
  name?: string;
}

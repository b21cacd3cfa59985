// The messages about groups, as far as the page reads them. Only the type checker loads this file.

import type { News, Setup } from "../wire.js";

export type Member = { id: number; name: string; bot: boolean; claimed: boolean; online: boolean };
export type Table = { room: string; members: number[]; finished: boolean; played: number };
export type Ranked = { member: number; rank: number | null; score: number };
export type Standing = Ranked & { tiebreak: number; played: number; forfeits: number };
export type Entry = { word: string; clue?: string | null };
export type Meeting = { stage: number; members: number[]; scores: number[]; result: string };

export interface Contest {
  number: number;
  title: string | null;
  /** RFC 3339. */
  started_at: string | null;
  format: string;
  setup: Setup;
  status: string;
  stage: number;
  stages: number;
  rounds: number;
  seats: number;
  turn_seconds: number | null;
  programs: boolean;
  ending: boolean;
  tables: Table[];
  next: number[][];
  next_ms: number | null;
  standings: Standing[];
}

/** A line of `get_contests`. */
export type ContestRow = Pick<Contest, "number" | "title" | "started_at" | "format"> & {
  kind: string;
  finished: boolean;
};

/** A line of `list_groups`. */
export type GroupRow = { code: string; title: string | null; members: number; used_at: string };

export type Joining = { group: string; name: string; again?: boolean };
export type Entered = { group: string; token: string };

/** A request to join, as the leader sees it. */
export interface Waiting {
  request: number;
  name: string;
  member?: number;
  mark: string;
  doubt?: "online" | "twice" | "flood";
}

export interface Group {
  code: string;
  title: string | null;
  public: boolean;
  /** Whether this watcher is told only the code and the title. */
  closed: boolean;
  /** While an outage has stopped time: the members who are still missing. */
  outage: number[] | null;
  locked: boolean;
  paused: boolean;
  chat: boolean;
  leader: boolean;
  you: number | null;
  word_count: number;
  members: Member[];
  contest: Contest | null;
  overall: Ranked[];
  /** Only for the leader, like `field`. */
  waiting?: Waiting[];
  /** Who would be seated if a contest began now. */
  field?: number[];
}

/** One member's round in a report. */
export interface Row {
  stage: number;
  round: number;
  member: number;
  name: string | null;
  opponents: number[];
  forfeit: boolean;
  cause?: string;
  result: string | null;
  word?: string | null;
  clue?: string | null;
  solved?: boolean;
  misses?: number;
}

export type GroupNews = News | ({ type: "group" } & Group) | ({ type: "entered" } & Entered);

/** A group as the browser keeps it. */
export interface SavedGroup {
  server: string;
  code: string;
  token: string;
  /** When it was last open. */
  seen: number;
  title?: string | null;
  leader?: boolean;
  /** The member's. */
  name?: string;
}

/** What the server made of a word list. */
export interface ReadList {
  entries: Entry[];
  skipped: { line: number; text: string; cause: string }[];
  reading: {
    words: number | "all";
    clues: number | null;
    guessed: boolean;
    columns: { number: number; heading: string | null; sample: string }[];
    sheet: number | null;
    sheets: string[];
    encoding: string | null;
  };
}

/** How other devices can reach the server. */
export type Network = { system: string; reach: string; vpn: boolean; urls: string[]; visited: boolean };

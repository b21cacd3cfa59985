// The protocol's messages, as far as the page reads them. Only the type checker loads this file.

import type { Scene } from "./scene/scene.js";

export type Name = string | null;
export type Fields = Record<string, unknown>;
export type Setup = Record<string, string | number>;

export interface Player {
  name?: Name;
  bot: boolean;
  online: boolean;
  wins: number;
  rematch: boolean;
  level?: string | null;
  left?: boolean;
  member?: number;
}

export type Move = { turn: number; seat: number; action: Fields | null; stand_in?: string };

export interface Snapshot {
  code: string;
  kind: string;
  status: string;
  round: number;
  turn: number;
  you?: number | null;
  host: number;
  to_move?: number | null;
  spectators: number;
  winners: number[];
  uncounted?: number[];
  private: boolean;
  setup: Setup;
  seats: (Player | null)[];
  game?: unknown;
  turn_seconds?: number | null;
  clock_ms?: number | null;
  stood_in?: boolean;
  names?: Name[] | null;
  result?: string | null;
  waiting_for: number[];
  scene?: Scene;
  resigned?: number;
  agreed?: boolean;
  offer?: { seat: number; what: string };
  may_offer?: string[];
  places?: number[] | null;
  recent?: Move[];
  forfeits?: { seat: number; cause: string }[];
  fast?: boolean;
  group?: string;
  rounds?: number;
  next_ms?: number;
  paused?: boolean;
  time_stopped?: boolean;
}

export interface RoomRow {
  code: string;
  kind: string;
  status: string;
  seats: number;
  taken: number;
  names: Name[];
  taken_seats: number[];
  bots: number[];
}

export type Round = {
  kind: string;
  names: Name[];
  winners: number[];
  uncounted?: number[];
  bots: number[];
  setup?: Setup;
  places?: number[];
};
export type ResultRow = Round & { result: string; ended_at: string };
export type Replay = Round & { views: unknown[]; scenes?: Scene[]; moves?: Move[] };
export type Standing = { name: string; played: number; wins: number; points: number };
export type Seated = { room: string; seat: number; token: string };
export type Chat = { seat: number; name?: Name; text: string };

export interface GameInfo {
  kind: string;
  min_seats: number;
  max_seats: number;
  default_seats: number;
  options?: GameOption[];
  minutes: number;
  scene?: Scene;
}

export interface GameOption {
  name: string;
  default: string | number;
  min?: number;
  max?: number;
  choices?: (string | number)[];
}

/** A seat as the browser keeps it. */
export interface SavedSeat {
  server: string;
  room: string;
  token: string;
  kind: string;
  name: string;
  /** When it ceases to be offered. */
  until: number;
  /** The room's, when it was last seen. */
  status?: string;
  /** Whether a quick match gave it. */
  quick?: boolean;
  missedRound?: number;
}

export interface Info {
  server: string;
  public_url: string;
  password: boolean;
  chat: boolean;
  durable: boolean;
  games: GameInfo[];
  origin_allowed: boolean;
  local_url?: string | null;
  own_words?: boolean;
}

/** What the server sends by itself. */
export type News =
  | ({ type: "room" } & Snapshot)
  | ({ type: "chat" } & Chat)
  | { type: "recent_chat"; lines: Chat[] }
  | { type: "removed"; reason: string; group?: string };

/** The reply to each type of request. */
export interface Replies {
  create: Seated;
  join: Seated;
  quick: Seated;
  resume: Seated;
  list: { rooms: RoomRow[] };
  results: { results: ResultRow[] };
  replay: Replay;
  leaderboard: { rows: Standing[] };
  info: Info;
  [other: string]: any;
}

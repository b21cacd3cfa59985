// The protocol's messages, as far as the page reads them. Only the type checker loads this file.

export type Kind = "coins" | "hangman" | "tricks";
export type Status = "waiting" | "playing" | "finished";
export type Name = string | null;
export type Fields = Record<string, unknown>;
export type Card = { suit: "clubs" | "hearts" | "diamonds"; rank: number };
export type Play = { seat: number; card: Card };

export interface CoinsView {
  kind: "coins";
  pile: number;
  max_take: number;
  last?: { seat: number; count: number } | null;
}

export interface HangmanView {
  kind: "hangman";
  language: string;
  setter?: number | null;
  pattern?: string | null;
  letters: string;
  wrong_words: string[];
  last?: { seat: number; guess: string } | null;
  attempts: number;
  misses: number;
  max_misses: number;
  word?: string | null;
  seconds?: number | null;
  points?: number | null;
}

export interface TricksView {
  kind: "tricks";
  hand: Card[];
  playable: Card[];
  hand_sizes: number[];
  penalties: number[];
  trick: Play[];
  tricks: { cards: Play[]; taker: number; penalty: number }[];
}

export type View = CoinsView | HangmanView | TricksView;

export interface Player {
  name?: Name;
  bot: boolean;
  online: boolean;
  wins: number;
  rematch: boolean;
  level?: string | null;
  left?: boolean;
}

export interface Snapshot {
  code: string;
  kind: Kind;
  status: Status;
  round: number;
  turn: number;
  you?: number | null;
  host: number;
  to_move?: number | null;
  spectators: number;
  winners: number[];
  private: boolean;
  setup: Record<string, string | number>;
  seats: (Player | null)[];
  game?: View | null;
  turn_seconds?: number | null;
  clock_ms?: number | null;
  stood_in?: boolean;
  names?: Name[] | null;
  result?: string | null;
}

export interface RoomRow {
  code: string;
  kind: Kind;
  status: Status;
  seats: number;
  taken: number;
  names: Name[];
  taken_seats: number[];
  bots: number[];
}

export type Round = { kind: Kind; names: Name[]; winners: number[]; bots: number[] };
export type ResultRow = Round & { result: string; ended_at: string };
export type Replay = Round & { views: View[] };
export type Standing = { name: string; played: number; wins: number; points: number };
export type Seated = { room: string; seat: number; token: string };
export type Chat = { seat: number; name?: Name; text: string };
export type GameInfo = { kind: Kind; min_seats: number; max_seats: number; default_seats: number };

export interface Info {
  server: string;
  public_url: string;
  password: boolean;
  chat: boolean;
  durable: boolean;
  games: GameInfo[];
  origin_allowed: boolean;
}

/** What the server sends by itself. */
export type News =
  ({ type: "room" } & Snapshot) | ({ type: "chat" } & Chat) | { type: "removed"; reason: string };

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
  watch: object;
  move: object;
  start: object;
  add_bot: object;
  kick: object;
  rematch: object;
  chat: object;
  leave: object;
  auth: object;
}

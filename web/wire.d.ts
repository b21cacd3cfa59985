// `Wire`: the protocol's messages. Most are made from its JSON Schema. Only the type checker loads this file.

import type * as Schema from "../tests/browser/generated/schema.js";

export * from "../tests/browser/generated/schema.js";
export as namespace Wire;

export type Fields = Record<string, unknown>;
export type Ranked = Pick<Schema.ContestStanding, "member" | "rank" | "score">;
export type Round = Omit<Schema.Replay, "views">;

/** Over HTTP it also says how the server can be reached. */
export type Info = Schema.Info & { origin_allowed?: boolean; network?: Network };
export type Network = { system: string; reach: string; vpn: boolean; urls: string[]; visited: boolean };

/** A race adds its own columns to a report. */
export type Row = Schema.ReportRow & {
  word?: string;
  clue?: string;
  solved?: boolean;
  misses?: number;
  given?: string | null;
  verdict?: Schema.Verdict;
};

/** What the server sends by itself. */
export type News =
  | ({ type: "room" } & Schema.Snapshot)
  | ({ type: "chat" } & Schema.Chat)
  | ({ type: "recent_chat" } & Schema.RecentChat)
  | ({ type: "removed" } & Schema.Removed)
  | ({ type: "group" } & Schema.GroupSnapshot)
  | ({ type: "entered" } & Schema.Entered);

/** The reply to each type of request. */
export interface Replies extends Record<"create" | "join" | "quick" | "resume", Schema.Seated> {
  list: Schema.Rooms;
  results: Schema.Results;
  replay: Schema.Replay;
  review: Schema.Review;
  leaderboard: Schema.Leaderboard;
  info: Info;
  get_contest: Schema.Contest;
  ratings: Schema.Ratings;
  get_contests: Schema.Contests;
  get_meetings: Schema.Meetings;
  get_words: Schema.WordList;
  get_shelf: Schema.Shelf;
  report: Schema.Report;
  [other: string]: any;
}

/** What the server made of a word list. */
export interface ReadList {
  entries: Schema.Entry[];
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

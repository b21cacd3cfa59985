// What the page needs from each game. Only the type checker loads this file.

import type { Child } from "../ui/dom.js";
import type { Fields, Setup } from "../wire.js";

/** A round at one moment, live or in a replay. */
export interface Position<View> {
  view: View;
  /** Differs from round to round. */
  round: string;
  /** False in a replay. */
  live: boolean;
  /** By seat. */
  names: string[];
  you: number | null;
  yourTurn: boolean;
  /** Whether a group's leader has paused the games, so that it is nobody's turn. */
  paused?: boolean;
  /** Whether a bot made the viewer's latest move. */
  stoodIn: boolean;
  /** Whether the snapshot lists this action as legal now. */
  allows(action: Fields): boolean;
  /** Whether the server accepted it. A refusal is shown to the player. */
  move(action: Fields): Promise<boolean>;
}

export interface Game<View> {
  /** The picture on its box. */
  emblem(): Child;
  /** How long a round takes a slow table, for telling a leader how long a contest will be. */
  minutes?: number;
  /** The line on its box, where `tagline.KIND` does not fit. */
  tagline?(): string;
  /** What everyone sees, on the felt. Its sizes are in em, so that it grows on a projector. */
  draw(position: Position<View>): Child;
  /** What a seated player moves with, below the felt. */
  controls?(position: Position<View>): Child;
  /** A key was pressed outside any field, on the player's turn. */
  press(key: string, position: Position<View>): void;
  /** The last move, as a sentence. */
  lastMove(position: Position<View>): string;
  /** How things stand, for those who cannot see the felt. */
  summary?(position: Position<View>): string;
  /** The catalogue's prefix for whose turn it is, if not `turn`. */
  turnKey?(view: View): string;
  /** The figures of a finished round. */
  figures?(position: Position<View>): string[];
  /** Whether all seats play against the server, so that a round without winners is lost and not drawn. */
  together?(setup: Setup): boolean;
  /** A room's setup, in a few words each. */
  terms?(setup: Setup): string[];
  /** The rules for this setup, a line each, where `rules.KIND` does not fit it. */
  rules?(setup: Setup): string | undefined;
  /** Better defaults than the server's, given what is chosen so far. Null hides an option that has no effect. */
  suggest?(chosen: Setup, seats: number): Record<string, string | number | null>;
  /** What each device sets for itself, beside the rules and in the form for a new room. */
  settings?(): Child;
}

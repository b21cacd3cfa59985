// What the page needs from each game. Only the type checker loads this file.

import type { Child } from "../ui/dom.js";
import type { Fields, Snapshot } from "../wire.js";

/** A round at one moment, live or in a replay. */
export interface Table<View> {
  view: View;
  /** Differs from round to round. */
  round: string;
  /** False in a replay. */
  live: boolean;
  /** By seat. */
  names: string[];
  you: number | null;
  yourTurn: boolean;
  /** Whether the server accepted it. */
  move(action: Fields): Promise<boolean>;
}

export interface Game<View> {
  /** The picture on its box. */
  emblem(): Child;
  /** Its fields in the form for a new room, and the setup that their values make. */
  options(): Child;
  setup(values: Record<string, string>): Fields;
  /** A room's setup, in a few words each. */
  terms(setup: Snapshot["setup"]): string[];
  /** What everyone sees. */
  felt(table: Table<View>): Child;
  /** What a seated player moves with. */
  controls(table: Table<View>): Child;
  /** A key was pressed outside any field, on the player's turn. */
  press(key: string, table: Table<View>): void;
  /** The last move, and the seat that made it. */
  lastMove(table: Table<View>): { seat?: number | null; text: string } | null;
  /** How things stand, for those who cannot see the felt. */
  standing(table: Table<View>): string;
  /** The catalogue's prefix for whose turn it is, if not `turn`. */
  turnKey?(view: View): string;
  /** The figures of a finished round. */
  figures?(view: View): string[];
}

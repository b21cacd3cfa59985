// A scene, as games/src/engine/scene.rs describes it, and how it is drawn. Only the type checker loads this file.

export as namespace Scene;

export type Text =
  | null
  | string
  | number
  | { seat: number }
  | { key: string; with: Record<string, Text> }
  | { list: Text[]; by: string | null };

export type Tone = "plain" | "strong" | "faint" | "good" | "bad" | "gold";
export type Choice = { name: string; action: Wire.Fields; allowed: boolean; from: [number, number] | null };
export type Button = { label: Text; tone: Tone; takes: number; choice: Choice };
export type Card = { rank: number; suit: string; tone: Tone; name: Text };
export type Cell = { piece?: { stone?: number; sign?: string }; mark?: string; choices?: Choice[] };

export interface Place {
  seat: number;
  card: Card | null;
  wins: boolean;
  score: [number, Text, Tone];
  held: number;
  leads: boolean;
  taken: Card[][];
  counts: string;
}

export type Part =
  | { part: "line" | "aside"; spans: [Text, Tone][] }
  | { part: "console"; lines: string[]; earlier: number }
  | { part: "letters"; letters: [string, Tone][] }
  | {
      part: "grid";
      rows: Cell[][];
      column_names: string[];
      row_names: string[];
      upright: boolean;
      scores: Text[];
    }
  | { part: "tokens"; count: number; taken: [seat: number, count: number] | null }
  | { part: "counter"; label: Text; count: number; of: number; note: Text }
  | { part: "places"; places: Place[] }
  | { part: "hand"; cards: [Card, Choice][] }
  | { part: "buttons" | "keys"; buttons: Button[] }
  | { part: "text_box"; label: Text; action: Wire.Fields; field: string; secret: boolean };

export interface Scene {
  parts: Part[];
  summary: Text[];
  prompt: Text;
  turn: string | null;
  headline: Text;
  ending: Text[];
  recalled: Text[];
  told: Text[];
  own_drawing: boolean;
}

/** A round at one moment, live or in a replay. */
export interface Position<View = any> {
  scene: Scene;
  /** Only a game's own drawing reads it. */
  view: View;
  /** Differs from round to round. */
  round: string;
  /** By seat. */
  names: string[];
  /** False in a replay. */
  live?: boolean;
  /** The snapshot that a live position comes from. */
  room?: Wire.Snapshot;
  /** By seat, in a replay. */
  players?: import("../screens/players.js").Plaque[];
  /** The move that a review puts in the place of the one that was played. The view is the one after it. */
  better?: Wire.Fields;
  you?: number | null;
  yourTurn?: boolean;
  /** Takes the moves, in the place of the room that the page is in. */
  move?(action: Wire.Fields): unknown;
}

export type PartOf<Name extends Part["part"]> = Part & { part: Name };
export type Draw<Name extends Part["part"]> = (part: PartOf<Name>, position: Position) => Page.Child;

/** The way on from a table that has played its last round. */
export type Exit = { label: string; go(): unknown };

/** How a game is shown. A file `games/KIND.js` may replace any of these, and `games/KIND.css` comes with it. */
export interface Drawing<View = any> {
  /** The picture on its box. */
  emblem(start: Position<View>): Page.Child;
  /** What everyone sees, on the felt. Its sizes are in em, so that it grows on a projector. */
  draw(position: Position<View>): Page.Child;
  /** What a seated player moves with, below the felt. */
  controls(position: Position<View>): Page.Child;
  /** In the place of `controls` and of the panel at a round's end. Its elements stay from round to round. */
  lastingControls?(position: Position<View>, room: Wire.Snapshot, exit: Exit | null): Page.Child;
  /** Whether `draw` shows the players and their clocks, so that no plaques are needed. */
  showsPlayers?: boolean;
  /** Beside the game, or below it on a phone. */
  side?(position: Position<View>): Page.Child;
  /** In the place of a replay's list of sentences. `last` is the final view, and `marked` the index of the losing move. */
  moveList?(
    position: Position<View>,
    list: { last: View; step: number; marked?: number; show(step: number): unknown },
  ): Page.Child;
  /** The time for a round that the forms suggest, such as `10+5`. */
  clock?: string;
  /** A key was pressed outside any field, on the player's turn. */
  press(key: string, position: Position<View>): void;
  /** How things stand, for those who cannot see the felt. */
  summary(position: Position<View>): string;
  /** In the place of the catalogue's `tagline.KIND` and `rules.KIND`. */
  tagline?(): string;
  rules?(setup: Wire.Setup): string[];
  /** Whether all seats play against the server, so that a round without winners is lost and not drawn. */
  together?(setup: Wire.Setup): boolean;
  /** Better defaults than the server's, given what is chosen so far. Null hides an option that has no effect. */
  suggest?(chosen: Wire.Setup, seats: number): Record<string, Wire.Setup[string] | null>;
  /** What each device sets for itself, beside the rules and in the form for a new room. */
  settings?(): Page.Child;
}

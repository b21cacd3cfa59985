/** @file All that the page shows. Screens are functions of this, and are redrawn after each change. */

export const state = {
  /** @type {"connecting" | "online" | "reconnecting" | "password" | "refused"} */
  connection: "connecting",
  /** Whether the server has been out of reach for so long that it may have another address by now. */
  lost: false,
  /** @type {Wire.Info | null} */
  info: null,
  /** @type {Wire.Snapshot | null} */
  room: null,
  /** When it came, as `Date.now()` counts. */
  roomAt: 0,
  /** Whether the room in the URL could not be watched, though it may have a free seat. */
  unwatchable: false,
  /** The round that was over already when the player sat down, if one was. */
  missedRound: 0,
  /** Whether the server plays the member's own bot at their tables. */
  hosted: false,
  /** @type {Record<number, string>} By seat: why a bot made its latest move of this round, if one did. */
  lapses: {},
  /** @type {number | null} When the turn clock runs out, as `Date.now()` counts, which goes on while a phone sleeps. */
  deadline: null,
  /** @type {(Wire.Chat & { number: number })[]} */
  chat: [],
  /** @type {Wire.Chat | null} The line that has only just been said. */
  justSaid: null,
  /** @type {Page.SavedSeat[]} Seats of this browser that no open tab holds. */
  spareSeats: [],
  /** @type {Wire.RoomRow[] | null} */
  rooms: null,
  /** @type {Record<string, Wire.Standing[]>} */
  standings: {},
  /** @type {{ rows: Wire.ResultRow[], more: boolean } | null} */
  rounds: null,
  /** @type {(Wire.Replay & { result: string, step: number, playing: boolean, better?: boolean }) | null} */
  replay: null,
  /** The round of which the player has asked where it was lost. */
  reviewing: "",
  /** @type {(() => [title: string, ...content: Page.Child[]]) | null} */
  dialog: null,
  /** @type {{ text: string } | null} */
  notice: null,
};

let draw = () => {};
let due = false;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
}

/**
 * Changes the state and redraws. That cannot wait for an animation frame: a background tab gets none,
 * and its title must still say whose turn it is.
 * @param {Partial<typeof state>} changes
 */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/**
 * Tells the player something, for a few seconds or, if `lasting`, until they act.
 * @param {string} text
 */
export function notify(text, lasting = false) {
  const notice = { text };
  update({ notice });
  if (!lasting) setTimeout(() => state.notice === notice && update({ notice: null }), 7000);
}

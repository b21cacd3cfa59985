/** @file The game that every server plays: two players take one coin each from a pile, and then play again. */

export const HOST = "127.0.0.1";
export const PILE = 30;

/**
 * Two seated players. Each promise is fulfilled when both have seen the new pile.
 * @typedef {object} Room
 * @property {(pile: number) => Promise<void>} move takes a coin, which leaves this many
 * @property {() => Promise<void>} rematch
 * @property {() => void} close
 */

/**
 * How to start one kind of server, and play on it.
 * @typedef {object} Adapter
 * @property {(port: number, folder: string) => string[]} command
 * @property {(port: number) => Promise<Room>} openRoom
 */

/** Tells when both players of a room have seen the pile at a given size. */
export class SeenPiles {
  /** @type {(number | undefined)[]} */
  #piles = [undefined, undefined];
  /** @type {{pile: number, resolve: () => void} | null} */
  #waiting = null;

  /**
   * @param {number} seat
   * @param {number | undefined} pile
   */
  saw(seat, pile) {
    this.#piles[seat] = pile;
    this.#check();
  }

  /**
   * @param {number} pile
   * @returns {Promise<void>}
   */
  bothSee(pile) {
    return new Promise((resolve) => {
      this.#waiting = { pile, resolve };
      this.#check();
    });
  }

  #check() {
    const waiting = this.#waiting;
    if (waiting && this.#piles[0] === waiting.pile && this.#piles[1] === waiting.pile) {
      this.#waiting = null;
      waiting.resolve();
    }
  }
}

export class Game {
  #pile = PILE;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
  }

  /** Makes one move, and a rematch if it ended the round. Returns the time at which both saw the move. */
  async play() {
    await this.room.move(--this.#pile);
    const seenAt = performance.now();
    if (this.#pile === 0) {
      await this.room.rematch();
      this.#pile = PILE;
    }
    return seenAt;
  }
}

/** @file The games by their names on the wire. */

import { coins } from "./coins.js";
import { hangman } from "./hangman.js";
import { tricks } from "./tricks.js";

/** @type {Record<import("../wire.js").Kind, import("./game.js").Game<any>>} */
export const games = { coins, hangman, tricks };

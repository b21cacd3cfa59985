/** @file One line for each game, under its name on the wire. Its style sheet has that name too. */

export { default as coins } from "./coins.js";
export { default as four_in_a_row } from "./four_in_a_row.js";
export { default as hangman } from "./hangman.js";
export { default as tricks } from "./tricks.js";

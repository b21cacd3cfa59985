/** @file What a round of the quiz needs, in one piece. */

import { loadStyle } from "../../loading.js";

export { answering } from "./answering.js";
export { question } from "./question.js";

export const ready = loadStyle("games/quiz/round.css");

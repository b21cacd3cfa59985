/** @file The texts and styles of standings, brackets and real boards. Whatever shows them waits for these. */

import { loadStyle } from "../../loading.js";
import { loadTexts } from "../../text.js";

export const ready = Promise.all([loadTexts("club"), loadStyle("group/club/club.css")]);

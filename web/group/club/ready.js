/** @file The texts and styles of standings, brackets and real boards. Whatever shows them waits for these. */

import { loadStyle } from "../../loading.js";
import { ready as standings } from "./between.js";

export const ready = Promise.all([standings, loadStyle("group/club/sheets.css")]);

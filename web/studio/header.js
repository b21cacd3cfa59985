/** @file What a program's first comments and its calls suggest for the forms, as the server would read them. */

import { language } from "../text.js";

export const MOST_PLAYERS = 12;

/** @type {(source: string, names: string) => string | undefined} */
function headerValue(source, names) {
  const [comments = ""] = /^(?:\s*#.*\n?)*/.exec(source) ?? [];
  return new RegExp(`^\\s*#\\s*(?:${names}) *[:=] *(\\S.*)`, "im").exec(comments)?.[1]?.trim();
}

/** @param {string} source */
export function titleIn(source) {
  return headerValue(source, `tit(?:le|el) ${language}`) ?? headerValue(source, "title|titel");
}

/**
 * The fewest players and the most.
 * @param {string} source
 * @returns {[number, number]}
 */
export function seatsIn(source) {
  const stated = headerValue(source, "players|seats|spieler") ?? "";
  const numbers = stated.match(/\d+/g)?.map((digits) => Math.max(1, Math.min(MOST_PLAYERS, Number(digits))));
  const [least, most] = numbers ?? [];
  if (least) return [least, Math.max(least, most ?? (stated.includes("+") ? MOST_PLAYERS : least))];
  const code = source.replace(/^\s*#.*/gm, "");
  /** @param {string} name */
  const calls = (name) => new RegExp(`(^|[^\\w.])${name}\\(`).test(code) && !code.includes(`def ${name}(`);
  if (!["ask", "tell", "ask_all"].some(calls)) return [1, 1];
  const forAny = calls("ask_all") || (/in players|\(players\)/.test(code) && !/\bplayers =/.test(code));
  return [2, forAny ? MOST_PLAYERS : 2];
}

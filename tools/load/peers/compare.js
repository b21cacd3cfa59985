/** @file The command line: chooses the servers, measures them several times, and prints the result. */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { boardgameio } from "./adapters/boardgameio.js";
import { colyseus } from "./adapters/colyseus.js";
import { floor } from "./adapters/floor.js";
import { parlor } from "./adapters/parlor.js";
import { measure } from "./measure.js";
import { tables } from "./summary.js";

const HELP = `Plays the same coin game on each server, in turns of half a second, and prints medians with their range.

  --only A,B       some of: parlor, baseline, parlor-memory, colyseus, boardgameio, floor
  --parlor FILE    measures this parlor-server, and builds none
  --baseline FILE  a second parlor-server to compare it with, such as an older one
  --floor FILE     the relay of tools/load/src/bin/floor.rs
  --runs N         each with fresh servers (5)
  --seconds N      of each phase, for each server (5)
  --rooms N        that play (500)
  --players N      that are seated when memory is read (2000)
  --rate N         moves a second while round trips are timed (500)
  --json           prints every run's figures instead`;

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(`${message}\nSee --help.`);
  process.exit(2);
}

function readFlags() {
  try {
    return parseArgs({
      options: {
        only: { type: "string" },
        parlor: { type: "string" },
        baseline: { type: "string" },
        floor: { type: "string" },
        runs: { type: "string", default: "5" },
        seconds: { type: "string", default: "5" },
        rooms: { type: "string", default: "500" },
        players: { type: "string", default: "2000" },
        rate: { type: "string", default: "500" },
        json: { type: "boolean" },
        help: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    refuse(/** @type {Error} */ (error).message);
  }
}

const flags = readFlags();
if (flags.help) {
  console.log(HELP);
  process.exit(0);
}

/** @param {"runs" | "seconds" | "rooms" | "players" | "rate"} name */
function number(name) {
  const value = Number(flags[name]);
  return value > 0 && Number.isFinite(value) ? value : refuse(`--${name} must be a positive number.`);
}

/** @param {"parlor" | "baseline" | "floor"} name */
function program(name) {
  const file = flags[name];
  return file && existsSync(file)
    ? resolve(file)
    : refuse(`--${name} must name a program, or --only leave it out.`);
}

/** @type {Record<string, () => import("./game.js").Adapter>} */
const known = {
  parlor: () => parlor(program("parlor"), { durable: true }),
  baseline: () => parlor(program("baseline"), { durable: true }),
  "parlor-memory": () => parlor(program("parlor"), { durable: false }),
  colyseus: () => colyseus,
  boardgameio: () => boardgameio,
  floor: () => floor(program("floor")),
};
const names =
  flags.only?.split(",") ?? Object.keys(known).filter((name) => name !== "baseline" || flags.baseline);
const adapters = names.map((name) =>
  Object.hasOwn(known, name) ? known[name]() : refuse(`There is no server "${name}".`),
);
const settings = {
  seconds: number("seconds"),
  rooms: number("rooms"),
  players: number("players"),
  rate: number("rate"),
};

const runs = [];
while (runs.length < number("runs")) {
  console.error(`run ${runs.length + 1} of ${flags.runs}`);
  runs.push(await measure(adapters, settings));
}

const machine = { node: process.version, cores: availableParallelism() };
if (flags.json) console.log(JSON.stringify({ ...machine, settings, names, runs }));
else console.log(`${tables(names, runs)}\n\nNode.js ${machine.node}, ${machine.cores} cores`);

/** @file The command line: chooses the servers, measures them several times, and prints the result. */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { InvalidArgumentError, program as command } from "commander";
import { boardgameio } from "./adapters/boardgameio.js";
import { colyseus } from "./adapters/colyseus.js";
import { floor } from "./adapters/floor.js";
import { parlor } from "./adapters/parlor.js";
import { measure } from "./measure.js";
import { tables } from "./summary.js";

/** @param {string} typed */
function positive(typed) {
  if (Number(typed) > 0 && Number.isFinite(Number(typed))) return Number(typed);
  throw new InvalidArgumentError("It must be a positive number.");
}

const flags = command
  .name("run")
  .description(
    "Plays the same coin game on each server, in turns of half a second, and prints medians with their range.",
  )
  .option("--only <a,b>", "some of: parlor, baseline, parlor-memory, colyseus, boardgameio, floor")
  .option("--parlor <file>", "measures this parlor-server, and builds none")
  .option("--baseline <file>", "a second parlor-server to compare it with, such as an older one")
  .option("--floor <file>", "the relay of tools/load/src/bin/floor.rs")
  .option("--runs <n>", "each with fresh servers", positive, 5)
  .option("--seconds <n>", "of each phase, for each server", positive, 5)
  .option("--rooms <n>", "that play", positive, 500)
  .option("--players <n>", "that are seated when memory is read", positive, 2000)
  .option("--rate <n>", "moves a second while round trips are timed", positive, 500)
  .option("--json", "prints every run's figures instead")
  .parse()
  .opts();

/** @param {"parlor" | "baseline" | "floor"} name */
function program(name) {
  if (flags[name] && existsSync(flags[name])) return resolve(flags[name]);
  return command.error(`--${name} must name a program, or --only leave it out.`);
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
/** @type {string[]} */
const names =
  flags.only?.split(",") ?? Object.keys(known).filter((name) => name !== "baseline" || flags.baseline);
const adapters = names.map((name) =>
  Object.hasOwn(known, name) ? known[name]() : command.error(`There is no server "${name}".`),
);
const settings = { seconds: flags.seconds, rooms: flags.rooms, players: flags.players, rate: flags.rate };

const runs = [];
while (runs.length < flags.runs) {
  console.error(`run ${runs.length + 1} of ${flags.runs}`);
  runs.push(await measure(adapters, settings));
}

const machine = { node: process.version, cores: availableParallelism() };
if (flags.json) console.log(JSON.stringify({ ...machine, settings, names, runs }));
else console.log(`${tables(names, runs)}\n\nNode.js ${machine.node}, ${machine.cores} cores`);

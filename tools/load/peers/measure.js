/** @file One run: every figure for every server. They take turns in short slices, so that drift hits all alike. */

import { setTimeout as sleep } from "node:timers/promises";
import { Game } from "./game.js";
import { startServer } from "./server.js";
import { quantile } from "./summary.js";

/**
 * @import { Adapter } from "./game.js"
 * @import { Server } from "./server.js"
 * @import { Figures } from "./summary.js"
 * @typedef {{seconds: number, rooms: number, players: number, rate: number}} Settings
 * @typedef {{server: Server, games: Game[]}} Seated
 */

const COLD_STARTS = 5;
const OPENING_AT_ONCE = 20;
const SLICE_MS = 500;
/** After a slice, for the work that a server has put off. It is charged for that too. */
const REST_MS = 100;
const STALL_MS = 120_000;

/**
 * @param {Adapter[]} adapters
 * @param {Settings} settings
 * @returns {Promise<Figures[]>}
 */
export async function measure(adapters, settings) {
  const starts = await inTurns(adapters, COLD_STARTS, coldStart);
  const memory = await measureMemory(adapters, settings);

  /** @type {Seated[]} */
  const all = [];
  for (const adapter of adapters) all.push(await seat(adapter, await startServer(adapter), settings.rooms));
  const slices = Math.ceil((settings.seconds * 1000) / SLICE_MS);
  // The first ones are a warm-up, which Node's compiler needs.
  await inTurns(all, slices, atFullSpeed);
  const busy = await inTurns(all, slices, atFullSpeed);
  const paced = await inTurns(all, slices, (seated) => atRate(seated, settings.rate));
  await Promise.all(all.map(finish));

  return adapters.map((_, index) => ({
    movesPerCpuSecond:
      sum(busy[index].map((slice) => slice.moves)) / sum(busy[index].map((slice) => slice.cpu)),
    ...memory[index],
    coldStartMs: quantile(starts[index], 0.5),
    p50Ms: quantile(paced[index].flat(), 0.5),
    p99Ms: quantile(paced[index].flat(), 0.99),
  }));
}

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Gives each contender so many turns, with another one first each time, and returns each one's results.
 * @template Contender, Result
 * @param {Contender[]} contenders
 * @param {number} turns
 * @param {(contender: Contender) => Promise<Result>} work
 */
export async function inTurns(contenders, turns, work) {
  const results = contenders.map(() => /** @type {Result[]} */ ([]));
  for (let turn = 0; turn < turns; turn++) {
    for (let place = 0; place < contenders.length; place++) {
      const index = (turn + place) % contenders.length;
      results[index].push(await work(contenders[index]));
    }
  }
  return results;
}

/**
 * Waits for them all, but ends the benchmark if a server has stalled.
 * @param {Promise<unknown>[]} promises
 */
async function allInTime(promises) {
  const timer = setTimeout(() => {
    throw new Error(`a server did not answer within ${STALL_MS / 1000} s`);
  }, STALL_MS);
  await Promise.all(promises);
  clearTimeout(timer);
}

/** @param {Adapter} adapter */
async function coldStart(adapter) {
  const server = await startServer(adapter);
  await server.stop();
  return server.startMs;
}

/**
 * @param {Adapter} adapter
 * @param {Server} server
 * @param {number} rooms
 * @returns {Promise<Seated>}
 */
async function seat(adapter, server, rooms) {
  /** @type {Game[]} */
  const games = [];
  let started = 0;
  async function keepOpening() {
    while (started++ < rooms) games.push(new Game(await adapter.openRoom(server.port)));
  }
  await allInTime(Array.from({ length: OPENING_AT_ONCE }, keepOpening));
  return { server, games };
}

/** @param {Seated} seated */
async function finish({ server, games }) {
  for (const { room } of games) room.close();
  await server.stop();
}

/**
 * @param {Adapter[]} adapters
 * @param {Settings} settings
 */
async function measureMemory(adapters, { seconds, players }) {
  const measuring = adapters.map(async (adapter) => {
    const server = await startServer(adapter);
    await sleep(seconds * 1000);
    const idle = server.rssKiB();
    const seated = await seat(adapter, server, Math.ceil(players / 2));
    await sleep(seconds * 1000);
    const full = server.rssKiB();
    // One move in every room proves that nobody was dropped before the reading.
    await allInTime(seated.games.map((game) => game.play()));
    await finish(seated);
    return { idleMiB: idle / 1024, kibPerPlayer: (full - idle) / (seated.games.length * 2) };
  });
  return Promise.all(measuring);
}

/**
 * For one slice, every room moves as soon as both players have seen the last move.
 * @param {Seated} seated
 */
async function atFullSpeed({ server, games }) {
  const [end, cpuBefore] = [performance.now() + SLICE_MS, server.cpuSeconds()];
  let moves = 0;
  await allInTime(
    games.map(async (game) => {
      for (; performance.now() < end; moves++) await game.play();
    }),
  );
  await sleep(REST_MS);
  return { moves, cpu: server.cpuSeconds() - cpuBefore };
}

/**
 * For one slice, the rooms move one after the other on a schedule, whether or not earlier moves are done.
 * Returns the round trips in ms.
 * @param {Seated} seated
 * @param {number} rate
 */
async function atRate({ games }, rate) {
  const queues = games.map(() => Promise.resolve());
  /** @type {number[]} */
  const roundTrips = [];
  const began = performance.now();
  for (let move = 0; move < (rate * SLICE_MS) / 1000; move++) {
    const early = began + (move * 1000) / rate - performance.now();
    if (early > 0) await sleep(early);
    const [index, issuedAt] = [move % games.length, performance.now()];
    // A move that waits behind its room's last one is charged for the wait.
    queues[index] = queues[index].then(
      async () => void roundTrips.push((await games[index].play()) - issuedAt),
    );
  }
  await allInTime(queues);
  // The next slice goes on with the rooms that have waited longest.
  games.push(...games.splice(0, roundTrips.length % games.length));
  await sleep(REST_MS);
  return roundTrips;
}

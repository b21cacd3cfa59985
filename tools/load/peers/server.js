/** @file Starts a server's process, and reads its CPU time and memory from /proc. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HOST } from "./game.js";

/** Linux gives CPU time to programs in hundredths of a second, whatever its own clock does. */
const TICKS_PER_SECOND = 100;
const START_LIMIT_MS = 120_000;

/** @type {Set<() => void>} No server outlives the driver, however it ends, short of SIGKILL. */
const cleanups = new Set();
process.on("exit", () => cleanups.forEach((cleanup) => cleanup()));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** @param {import("./game.js").Adapter} adapter */
export async function startServer(adapter) {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "parlor-peers-"));
  const [file, ...args] = adapter.command(port, folder);
  const env = { PATH: process.env.PATH, NODE_ENV: "production", PORT: String(port) };

  const began = performance.now();
  const child = spawn(file, args, { cwd: folder, env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (text) => (log = (log + text).slice(-2000)));
  const cleanup = () => {
    cleanups.delete(cleanup);
    child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  cleanups.add(cleanup);
  child.on("close", (code, signal) => {
    if (cleanups.has(cleanup)) throw new Error(`${file} ended early (${signal ?? code}): ${log}`);
  });

  while (!(await answers(port))) {
    if (performance.now() - began > START_LIMIT_MS) throw new Error(`${file} did not start: ${log}`);
    await sleep(1);
  }

  return {
    port,
    startMs: performance.now() - began,
    cpuSeconds() {
      const stat = readFileSync(`/proc/${child.pid}/stat`, "utf8");
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
    },
    rssKiB: () => Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1]),
    async stop() {
      cleanup();
      await once(child, "exit");
    },
  };
}

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

/**
 * A bare connect succeeds in the kernel alone, so this asks for any HTTP answer.
 * @param {number} port
 * @returns {Promise<boolean>}
 */
function answers(port) {
  return new Promise((resolve) => {
    const socket = connect(port, HOST, () => socket.write(`GET / HTTP/1.1\r\nHost: ${HOST}\r\n\r\n`));
    socket.setTimeout(START_LIMIT_MS, () => socket.destroy());
    socket.on("error", () => {});
    socket.on("data", () => socket.destroy());
    socket.on("close", () => resolve(socket.bytesRead > 0));
  });
}

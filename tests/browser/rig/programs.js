/** @file The real server and the real terminal client, as child processes. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
const BINARIES = process.env.PARLOR_BINARIES ?? join(TARGET, "debug");

/** One child process, which sees none of the developer's own settings and keeps its files in `home`. */
export class Program {
  output = "";

  /**
   * @param {string} name
   * @param {string[]} args
   * @param {string} home
   */
  constructor(name, args, home) {
    this.child = spawn(join(BINARIES, name), args, { env: { HOME: home, LANG: "en_GB.UTF-8" } });
    this.ended = once(this.child, "close");
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on("data", (text) => (this.output += text));
  }

  /** @param {string} line */
  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal = "SIGKILL") {
    this.child.kill(signal);
    await this.ended;
  }
}

/** A server on a free port of loopback, which it keeps across restarts. */
export class Server {
  host = "127.0.0.1";
  port = 0;

  /**
   * @param {string[]} flags
   * @param {string} home
   */
  constructor(flags, home) {
    this.flags = flags;
    this.home = home;
  }

  async start() {
    const args = [
      "--listen",
      `${this.host}:${this.port}`,
      "--no-announce",
      "--bot-delay-ms",
      "20",
      ...this.flags,
    ];
    if (!args.includes("--memory")) args.push("--data", join(this.home, "data"));
    const program = (this.program = new Program("parlor-server", args, this.home));
    const [line] = await Promise.race([
      once(createInterface(program.child.stdout), "line"),
      program.ended.then(() => Promise.reject(new Error(`The server ended: ${program.output}`))),
    ]);
    this.port = Number(line.split(":").at(-1));
    this.url = `http://${this.host}:${this.port}/`;
    return this;
  }

  /** @param {NodeJS.Signals} [signal] */
  async stop(signal) {
    await this.program.stop(signal);
  }
}

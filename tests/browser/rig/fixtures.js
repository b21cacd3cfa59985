/** @file What a spec can ask for: servers, proxies, peers, terminals and more browsers, all cleared up after it. */

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { Peer } from "./peer.js";
import { Program, Server } from "./programs.js";
import { PathProxy } from "./proxy.js";
import { Driver } from "./webdriver.js";

/** Chromium's own reports of a server that is away or says no, which some specs bring about. */
const NETWORK_NOISE = /^(Failed to load resource|WebSocket (connection to|is already in CLOSING))/;

export { expect };

/** For specs that Playwright's browser has no part in. */
export const serverTest = base.extend({
  async rig({}, use) {
    const home = mkdtempSync(join(tmpdir(), "parlor-browser-"));
    const words = join(home, "words.txt");
    writeFileSync(words, "banana\n");
    const running = [];
    const keep = (thing) => {
      running.push(thing);
      return thing;
    };
    await use({
      /** The only word that it ever picks is "banana". */
      server: (...flags) => keep(new Server(["--words", words, ...flags], home)).start(),
      /** It picks from the lists that are built in. */
      plainServer: (...flags) => keep(new Server(flags, home)).start(),
      driver: (engine) => keep(new Driver()).start(engine, home),
      proxy: (server) => keep(new PathProxy(server.port)).start(),
      terminal: (server, ...args) =>
        keep(new Program("parlor", [...args, "--plain", "--server", server.url], home)),
      peer: (server) => new Peer(server.port),
    });
    // One program that failed to start must not leave the others running.
    await Promise.allSettled(running.map((thing) => thing.stop()));
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  },

  async server({ rig }, use) {
    await use(await rig.server());
  },
});

export const test = serverTest.extend({
  /** Fails any spec in which a page throws, logs an error (as on a breach of its CSP) or asks another host. */
  watchful: [
    async ({ context }, use) => {
      const faults = [];
      const watch = (watched) => {
        watched.on("weberror", (thrown) => faults.push(thrown.error().stack));
        watched.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
        watched.on("console", (line) => {
          if (line.type() === "error" && !NETWORK_NOISE.test(line.text())) faults.push(line.text());
          if (line.type() === "warning" && /^\w*Error/.test(line.text())) faults.push(line.text());
        });
        watched.on("request", (request) => {
          if (request.isNavigationRequest()) return;
          if (new URL(request.url()).host !== new URL(request.frame().url()).host) faults.push(request.url());
        });
      };
      watch(context);
      let counted;
      const end = () => (counted = faults.length);
      await use(Object.assign(watch, { faults, end }));
      expect(faults.slice(0, counted)).toEqual([]);
    },
    { auto: true },
  ],

  /** A page may still be fetching when its server is stopped after the spec, and that is no fault. */
  async rig({ rig, context, watchful }, use) {
    await use(rig);
    watchful.end();
    for (const page of context.pages()) await page.unrouteAll({ behavior: "ignoreErrors" });
  },

  /** Opens a page in a browser that shares nothing with the others. */
  async device({ browser, watchful }, use) {
    const contexts = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      watchful(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});

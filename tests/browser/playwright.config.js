/** @file Runs the specs in the Chromium that is installed. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { defineConfig } from "@playwright/test";

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
if (!executablePath)
  throw new Error("There is no chromium on PATH. Install it, or put its path in CHROMIUM.");

// The guide's pictures are taken with the fonts that the page asks for.
const fonts = process.env.PICTURES
  ? {}
  : { FONTCONFIG_FILE: fileURLToPath(new URL("rig/fonts.conf", import.meta.url)) };

export default defineConfig({
  testDir: "specs",
  projects: [
    { name: "chromium", testIgnore: "engines.spec.js" },
    // Firefox and WebKit, which that spec starts by itself.
    { name: "engines", testMatch: "engines.spec.js" },
  ],
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    locale: "en-GB",
    viewport: { width: 390, height: 760 },
    actionTimeout: 20_000,
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath,
      env: { ...process.env, ...fonts },
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // Two names for loopback that, unlike localhost, are no secure context. No other name resolves.
        "--host-resolver-rules=MAP parlor.lan 127.0.0.1, MAP games.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2",
      ],
    },
  },
});

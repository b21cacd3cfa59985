/** @file Drives the installed Firefox and WebKit by WebDriver, since Playwright drives only its own builds of them. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { expect } from "@playwright/test";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

export const ENTER = "\uE007";

/** The tests need only 127.0.0.1, and Firefox is to call no service of its own. */
const NO_NETWORK = { "network.dns.disabled": true, "network.proxy.type": 0 };

const ENGINES = {
  Firefox: {
    command: (port, spare) => ["geckodriver", `--port=${port}`, `--websocket-port=${spare}`],
    capabilities: {
      "moz:firefoxOptions": {
        args: ["-headless"],
        prefs: { ...NO_NETWORK, "intl.accept_languages": "en-GB" },
      },
    },
  },
  WebKit: {
    command: (port) => [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1280x1024x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: {},
  },
};

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/**
 * A command fails if the page changes under it, and `expect.poll` would give up at the first such error.
 * @param {() => Promise<void>} step
 */
function retry(step) {
  return expect(step).toPass({ timeout: 30_000, intervals: [100] });
}

/** One window of one browser. Its steps wait until the page is ready for them. */
export class Driver {
  static ENGINES = Object.keys(ENGINES);

  /**
   * @param {keyof ENGINES} engine
   * @param {string} home
   */
  async start(engine, home) {
    const port = await freePort();
    const [program, ...args] = ENGINES[engine].command(port, await freePort());
    const env = {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      LANG: "C.UTF-8",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    // In a process group of its own, so that the browser and its display end with it.
    this.child = spawn(program, args, { env, stdio: "ignore", detached: true });
    await once(this.child, "spawn");
    this.url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${this.url}/status`)).toPass({ timeout: 60_000 });
    const { sessionId } = await this.#send("/session", {
      capabilities: { alwaysMatch: ENGINES[engine].capabilities },
    });
    this.url += `/session/${sessionId}`;
    return this;
  }

  async stop() {
    await fetch(this.url, { method: "DELETE", signal: AbortSignal.timeout(15_000) }).catch(() => {});
    const ended = once(this.child, "exit");
    process.kill(-this.child.pid);
    await ended;
  }

  async #send(path, body) {
    const post = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(this.url + path, body && post);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /** @param {string} url */
  open(url) {
    return this.#send("/url", { url });
  }

  reload() {
    return this.#send("/refresh", {});
  }

  async screenshot() {
    return Buffer.from(await this.#send("/screenshot"), "base64");
  }

  /** @param {Function} script Runs in the page. */
  run(script, ...args) {
    return this.#send("/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /**
   * @param {string} selector
   * @param {number} count
   */
  async counts(selector, count) {
    const read = () => this.run((wanted) => document.querySelectorAll(wanted).length, selector);
    await retry(async () => expect(await read()).toBe(count));
  }

  /** @param {string} selector Of an image. */
  async seesPicture(selector) {
    const read = () => this.run((wanted) => document.querySelector(wanted).naturalWidth, selector);
    await retry(async () => expect(await read()).toBeGreaterThan(0));
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    const read = () => this.run((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
    await retry(async () => expect(await read()).toMatch(text));
  }

  /**
   * Clicks the first element that fits, as soon as it is enabled and nothing covers it.
   * @param {string} selector
   * @param {string} [text]
   */
  click(selector, text = "") {
    return this.#act(selector, text, "click", {});
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  type(selector, text) {
    return this.#act(selector, "", "value", { text });
  }

  async #act(selector, text, command, body) {
    const find = (wanted, label) =>
      !document.querySelector(".tap-cover") &&
      [...document.querySelectorAll(wanted)].find(
        (each) => each.textContent.includes(label) && !each.matches("[aria-disabled=true]"),
      );
    await retry(async () => {
      const element = await this.run(find, selector, text);
      if (!element) throw new Error(`There is no ${selector} with "${text}".`);
      await this.#send(`/element/${element[ELEMENT]}/${command}`, body);
    });
  }
}

/** @file Stands between a page and its server, to change, hold back or lose what they send each other. */

/** @typedef {(message: any) => any} Filter Gives what to pass on, maybe later; null loses the message. */

export class Tamper {
  /** Every request that the page has sent. */
  sent = [];
  /** @type {Filter} */
  toPage = (message) => message;
  /** While this is set, no new connection gets through. */
  offline = false;
  #lines = [];

  /** @param {import("@playwright/test").Page} page It must not have been opened yet. */
  static async with(page) {
    const tamper = new Tamper();
    await page.route("**/v1/info*", (route) => (tamper.offline ? route.abort() : route.fallback()));
    await page.routeWebSocket(/v1\/ws$/, (near) => tamper.#connect(near));
    return tamper;
  }

  /** @param {import("@playwright/test").WebSocketRoute} near */
  #connect(near) {
    const far = near.connectToServer();
    this.#lines.push(near, far);
    near.onMessage((frame) => {
      this.sent.push(JSON.parse(frame));
      far.send(frame);
    });
    let passed = Promise.resolve();
    far.onMessage((frame) => {
      passed = passed.then(async () => {
        const message = this.#lines.includes(near) && (await this.toPage(JSON.parse(frame)));
        if (message) near.send(typeof message === "string" ? message : JSON.stringify(message));
      });
    });
  }

  /** @param {string} type */
  requests(type) {
    return this.sent.filter((request) => request.type === type);
  }

  cut() {
    for (const line of this.#lines.splice(0)) line.close();
  }

  /**
   * The line breaks instead of bringing the next message that fits.
   * @param {(message: any) => unknown} fits
   */
  breakAt(fits) {
    this.toPage = (message) => {
      if (!fits(message)) return message;
      this.toPage = (later) => later;
      this.cut();
      return null;
    };
  }

  /** @returns {() => void} Lets through what was held back, and all that follows. */
  holdBack() {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    this.toPage = (message) => released.then(() => message);
    return release;
  }
}

/** @file A small reverse proxy on loopback that serves a server under /games/, and whose lines can go dead. */

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

const PREFIX = "/games";

export class PathProxy {
  /** Requests that did not start with the prefix. */
  strays = [];
  /** While this is set, the server is said to have none of the page's files, as after an upgrade. */
  upgraded = false;
  #tunnels = [];

  /** @param {number} port The server's. */
  constructor(port) {
    this.listener = createServer((asked, answer) => {
      const path = asked.url.slice(PREFIX.length);
      if (!asked.url.startsWith(`${PREFIX}/`)) this.strays.push(asked.url);
      if (path === "/" || path.startsWith("/r/")) this.upgraded = false;
      if (this.upgraded && path.startsWith("/assets/")) return answer.writeHead(404).end();
      const { method, headers } = asked;
      request({ host: "127.0.0.1", port, path, method, headers, agent: false }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
      )
        .on("error", () => answer.writeHead(502).end())
        .end();
    });
    this.listener.on("upgrade", (asked, near) => {
      const far = connect(port, "127.0.0.1");
      const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      far.write(`GET ${asked.url.slice(PREFIX.length)} HTTP/1.1\r\n${headers.join("")}\r\n`);
      near.on("error", () => {}).pipe(far);
      far.on("error", () => near.destroy()).pipe(near);
      this.#tunnels.push(near, far);
    });
  }

  async start() {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://parlor.lan:${this.listener.address().port}${PREFIX}/`;
    return this;
  }

  /** The open WebSockets carry nothing more, and neither end is told: a phone has changed networks. */
  goDead() {
    for (const socket of this.#tunnels) socket.unpipe();
  }

  cut() {
    for (const socket of this.#tunnels.splice(0)) socket.destroy();
  }

  stop() {
    this.cut();
    this.listener.close();
    this.listener.closeAllConnections();
  }
}

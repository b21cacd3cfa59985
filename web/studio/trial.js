/** @file Trying a game: every player's screen side by side, and one person who answers for all. */

import { sleep } from "../loading.js";
import { seatScreen } from "../scene/seat-screen.js";
import { update } from "../state.js";
import { language, listed, t } from "../text.js";
import { button, h, icon, pawn } from "../ui.js";
import { Run } from "./run.js";
import { inParts } from "./sending.js";

/** A program that sleeps for no time in an endless loop stays within the server's rate of requests. */
const SHORTEST_PAUSE_MS = 40;

export class Trial extends Run {
  /** @type {Wire.Trial | null} */
  screens = null;
  #busy = false;

  /** @param {number} seats */
  play(seats) {
    return this.start(async () =>
      this.#show(await inParts(this.ask, "try_script", this.program.source, { seats, language })),
    );
  }

  /** @param {Wire.Trial} screens */
  #show(screens) {
    const { traceback, spectator, pause_ms: pause } = screens;
    this.screens = screens;
    update();
    if (traceback) this.fail(traceback);
    else if (spectator.status === "finished") this.end("studio.run.ended");
    else if (typeof pause === "number") sleep(Math.max(pause, SHORTEST_PAUSE_MS)).then(() => this.#move({}));
  }

  /** @param {Wire.Fields} fields */
  async #move(fields) {
    try {
      this.#show(await this.ask("try_move", fields));
      return true;
    } catch (error) {
      this.refused(error);
      return false;
    }
  }

  /**
   * A second tap, while the first is under way, would answer a question that nobody has seen.
   * @param {number[]} seats
   * @param {Wire.Fields} [action] Without it, bots answer.
   */
  async answer(seats, action) {
    if (this.#busy) return false;
    this.#busy = true;
    const hadFocus = document.activeElement?.matches(".screens input");
    let done = true;
    for (const seat of seats) done &&= await this.#move({ seat, action });
    this.#busy = false;
    // The keyboard goes on to whoever has to type next.
    if (hadFocus) /** @type {HTMLElement | null} */ (document.querySelector(".asked input"))?.focus();
    return done;
  }

  get asked() {
    return (!this.isOver && this.screens?.spectator.waiting_for) || [];
  }

  get status() {
    if (this.isOver) return this.cause && t(this.cause);
    const names = listed(this.asked.map((seat) => t("studio.seat", { seat })));
    return names ? t("studio.run.waiting", { names }) : t("studio.run.running");
  }

  draw() {
    const { screens, asked } = this;
    const rooms = screens ? [...screens.rooms, screens.spectator] : [];
    const hasShown = rooms.some(({ game }) => /** @type {any} */ (game)?.lines?.length);
    if (this.mistake && !hasShown) return null;
    return [
      asked.length > 1 &&
        button(".small", t("studio.let_bots"), () => this.answer(asked), { "data-repeats": true }),
      h(
        "div.screens",
        { key: this.number, is: { single: rooms.length === 2 } },
        ...rooms.map((room) => this.#screen(room)),
      ),
    ];
  }

  /** @param {Wire.Snapshot} room */
  #screen(room) {
    const seat = room.you ?? 0;
    const asked = this.asked.includes(seat);
    const name = seat ? t("studio.seat", { seat }) : t("studio.spectator");
    const letBot = () => this.answer([seat]);
    const shown = { ...room, code: `trial ${this.number}` };
    return h(
      "section.screen",
      { "aria-label": name, is: { asked, stopped: this.isOver && room.status !== "finished" } },
      h(
        "div.beside.nameplate",
        seat ? pawn(seat) : icon("eye"),
        h("h2", name, asked && h("span", ` ${t("studio.asked")}`)),
      ),
      seatScreen(shown, this.isOver ? undefined : (action) => this.answer([seat], action)),
      seat > 0 &&
        !this.isOver &&
        button(".small", t("studio.let_bot"), () => asked && letBot(), {
          "aria-disabled": !asked,
          "data-repeats": true,
        }),
    );
  }
}

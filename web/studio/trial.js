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

/** Brings a screen that is asked into sight, and gives it the keyboard if it wants text. */
async function turnToAsked(typing = true) {
  // The page is redrawn first.
  await sleep(0);
  const screen = document.querySelector(".screen.asked");
  screen?.scrollIntoView({ block: "nearest" });
  const box = screen?.querySelector("form input");
  if (typing && box instanceof HTMLElement) box.focus();
}

export class Trial extends Run {
  /** @type {Wire.Trial | null} */
  screens = null;
  #busy = false;

  /** @param {number} seats */
  play(seats) {
    return this.start(async () => {
      this.#show(await inParts(this.ask, "try_script", this.program.source, { seats, language }));
      await turnToAsked();
    });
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
    let done = true;
    for (const seat of seats) done &&= await this.#move({ seat, action });
    this.#busy = false;
    // Where the whole page would scroll, the button for bots must stay under the finger.
    if (action || matchMedia("(min-width: 56rem)").matches) turnToAsked(Boolean(action));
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

  /** Beside the status. It stays in its place, so that it can be tapped again and again. */
  shortcut() {
    const { asked } = this;
    const label = t(asked.length > 1 ? "studio.let_bots" : "studio.let_bot");
    const props = { "aria-disabled": !asked.length, "data-repeats": true };
    return !this.isOver && button(".small", label, () => this.answer(asked), props);
  }

  draw() {
    const rooms = this.screens ? [...this.screens.rooms, this.screens.spectator] : [];
    const hasShown = rooms.some(({ game }) => /** @type {any} */ (game)?.lines?.length);
    if (this.mistake && !hasShown) return null;
    const is = { single: rooms.length === 2, crowded: rooms.length > 3 };
    return h("div.screens", { key: this.number, is }, ...rooms.map((room) => this.#screen(room)));
  }

  /** @param {Wire.Snapshot} room */
  #screen(room) {
    const seat = room.you ?? 0;
    const asked = this.asked.includes(seat);
    const name = seat ? t("studio.seat", { seat }) : t("studio.spectator");
    const letBot = { "aria-label": t("studio.let_bot"), title: t("studio.let_bot") };
    const shown = { ...room, code: `trial ${this.number}` };
    return h(
      "section.screen",
      { "aria-label": name, is: { asked, decided: room.status === "finished" && !this.mistake } },
      h(
        "div.beside.nameplate",
        { is: { golden: asked } },
        seat ? pawn(seat) : icon("eye"),
        h("h2", name, asked && ` ${t("studio.asked")}`),
        asked && button(".small", pawn(seat, "bot"), () => this.answer([seat]), letBot),
      ),
      seatScreen(shown, this.isOver ? undefined : (action) => this.answer([seat], action)),
    );
  }
}

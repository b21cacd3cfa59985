/** @file A bot's practice against the server's: the tally, and any round step by step. */

import { drawingOf, feltOf } from "../scene/drawing.js";
import { lastMove } from "../scene/words.js";
import { captioned } from "../screens/play.js";
import { plaques } from "../screens/players.js";
import { state, update } from "../state.js";
import { isDraw, language, seatName, t } from "../text.js";
import { button, h, iconButton } from "../ui.js";
import { Run } from "./run.js";
import { inParts } from "./sending.js";

/** @typedef {Wire.BotRound & { outcome: "won" | "lost" | "drawn" }} Round */

const SIGNS = { won: "✓", lost: "✗", drawn: "=" };

/** @param {Wire.Snapshot} room */
const namesIn = (room) => room.seats.map((_, at) => (at ? seatName(room, at + 1) : t("studio.practice.you")));

/** @type {(round: Wire.BotRound) => Round["outcome"]} */
function outcomeOf({ steps, traceback }) {
  const room = steps[steps.length - 1]?.room;
  if (traceback || !room) return "lost";
  if (room.winners.includes(1)) return "won";
  const together = drawingOf(room.kind).together?.(room.setup);
  return isDraw(namesIn(room), { winners: room.winners, together }) ? "drawn" : "lost";
}

export class Practice extends Run {
  /** @type {Round[]} */
  rounds = [];
  /** @type {Round | undefined} */
  #chosen;
  #step = 0;

  /**
   * It ends with the first round in which the bot fails.
   * @param {{ level: string, rounds: number }} wishes
   */
  play({ level, rounds }) {
    const { source, bot } = this.program;
    const options = state.info?.games.find(({ kind }) => kind === bot)?.options;
    const speaksOurs = options?.some(
      ({ name, choices }) => name === "language" && choices?.includes(language),
    );
    const game = { kind: bot, ...(speaksOurs && { language }) };
    return this.start(async () => {
      for (let round = 1; round <= rounds && !this.isOver; round++) {
        const played = await inParts(this.ask, "try_bot", source, {
          game,
          level,
          round,
          language,
        });
        const judged = { ...played, outcome: outcomeOf(played) };
        this.rounds.push(judged);
        if (played.traceback) this.fail(played.traceback);
        if (played.traceback || (!this.#chosen && judged.outcome === "lost")) this.#choose(judged);
        update();
      }
      this.end();
    });
  }

  /** @param {Round} round It opens where the bot has failed, or else at its first move. */
  #choose(round) {
    const first = round.steps.findIndex(({ returned }) => typeof returned === "string");
    this.#chosen = round;
    this.#step = round.traceback ? round.steps.length - 1 : Math.max(0, first);
  }

  get status() {
    const won = this.rounds.filter(({ outcome }) => outcome === "won").length;
    const tally = this.rounds.length ? t("studio.practice.tally", { won, played: this.rounds.length }) : "";
    const rest = this.isOver ? this.cause && t(this.cause) : t("studio.run.running");
    return [tally, rest].filter(Boolean).join(" · ");
  }

  draw() {
    const shown = this.#chosen ?? (this.isOver ? this.rounds[0] : undefined);
    const marks = this.rounds.map((round, index) =>
      button(`.small.${round.outcome}`, `${index + 1} ${SIGNS[round.outcome]}`, () => this.#choose(round), {
        "aria-label": t(`studio.practice.${round.outcome}`, { round: index + 1 }),
        "aria-pressed": round === shown,
      }),
    );
    return [h("div.tally", { "data-repeats": true }, marks), shown && this.#replay(shown)];
  }

  /** @param {Round} round */
  #replay(round) {
    const [step, last] = [this.#step, round.steps.length - 1];
    const { room, printed, returned } = round.steps[step] ?? {};
    if (!room?.scene) return null;
    const [names, number] = [namesIn(room), this.rounds.indexOf(round) + 1];
    const position = { scene: room.scene, view: room.game, round: `${this.number} ${number}`, names, you: 1 };
    const drawing = drawingOf(room.kind);
    /** @param {number} wanted */
    const show = (wanted) => () => {
      this.#chosen = round;
      this.#step = Math.max(0, Math.min(wanted, last));
    };
    /** @param {KeyboardEvent} press */
    const onkeydown = ({ key }) =>
      key.startsWith("Arrow") && show(/Left|Up/.test(key) ? step - 1 : step + 1)();
    const row = names.map((name, at) => ({
      name,
      holder: /** @type {const} */ ("bot"),
      won: room.winners.includes(at + 1),
    }));
    const holdsCards = room.scene.parts.some((/** @type {Scene.Part} */ { part }) => part === "hand");
    return h(
      "div.stage.stepping",
      feltOf(room.kind),
      h(
        "div.beside.wrapping.tight",
        { "data-repeats": true, onkeydown },
        iconButton("first", t("replay.first"), show(0)),
        iconButton("back", t("replay.previous"), show(step - 1)),
        iconButton("next", t("replay.next"), show(step + 1), { is: { primary: true } }),
        iconButton("last", t("replay.last"), show(last)),
        h(
          "p.noted",
          h("b", t(`studio.practice.${round.outcome}`, { round: number })),
          h("small", t("replay.step", { step, last })),
        ),
      ),
      h(
        "div.board-side.stack.tight",
        !drawing.showsPlayers && plaques(row),
        h(
          "div.felt",
          { key: position.round },
          drawing.draw({ ...position, players: row }),
          captioned(lastMove(position), ""),
        ),
        holdsCards &&
          h("div.controls", { inert: true }, drawing.controls({ ...position, move: () => false })),
      ),
      h(
        "div.said.stack.tight",
        { "aria-live": "polite" },
        returned && [h("b", t("studio.practice.returned")), h("pre", returned)],
        printed && [h("b", t("studio.practice.printed")), h("pre", { tabindex: 0 }, printed)],
      ),
    );
  }
}

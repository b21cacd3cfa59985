/** @file The page draws scenes that it has never seen. They are put into the snapshots of a round of coins. */

import { expect, test } from "../rig/fixtures.js";
import { inspect } from "../rig/inspect.js";
import { button, coinsAgainst, take } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

const choice = (name, count, from = null) => ({ name, action: take(count), allowed: true, from });
const cell = (page, [column, row]) => button(page, new RegExp(`^Column ${column}, row ${row}`));
const stone = (seat, mark) => ({ piece: { stone: seat }, mark });

/** Eight by eight, with those cells that are not empty by name. */
function board(cells, scores = []) {
  const [columns, rows] = [[..."abcdefgh"], [..."12345678"]];
  const all = rows.map((row) => columns.map((column) => cells[column + row] ?? {}));
  return { part: "grid", rows: all, column_names: columns, row_names: rows, upright: false, scores };
}

/** Ada is to move. `partsFor` is given the snapshot's turn. */
async function showing({ page, server, rig }, partsFor) {
  const line = await Tamper.with(page);
  line.toPage = (message) =>
    message.scene
      ? { ...message, scene: { ...message.scene, summary: [], parts: partsFor(message.turn) } }
      : message;
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  return { bo, taken: () => line.requests("move").map(({ action }) => action.count) };
}

test("a flat board is played by touch, by arrows and by names, and its stones flip", async ({
  page,
  server,
  rig,
}) => {
  const open = {
    d3: { choices: [choice("d3", 1)] },
    c4: { choices: [choice("c4", 2)] },
    f5: { choices: [choice("f5", 3)] },
  };
  const { bo, taken } = await showing({ page, server, rig }, (turn) => [
    board({ d4: stone(turn ? 1 : 2), e4: stone(1), d5: stone(1), e5: stone(2, "last"), ...open }, [2, 2]),
  ]);
  await expect(page.locator("#announcer")).toContainText("Column e, row 5: Bo. Ada: 2. Bo: 2. Your turn");
  await inspect(page, "flat-board");
  await page.setViewportSize({ width: 320, height: 568 });
  await expect(cell(page, "h8")).toBeInViewport({ ratio: 0.98 });
  await expect(cell(page, "a1")).toBeDisabled();

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await cell(page, "d4").evaluate((spot) =>
    spot.addEventListener(
      "transitionend",
      ({ propertyName }) => (spot.dataset[propertyName.split("-")[0]] = "done"),
    ),
  );
  await cell(page, "d3").click();
  await expect(cell(page, "d4")).toHaveAttribute("data-transform", "done");
  await expect(cell(page, "d4")).toHaveAccessibleName("Column d, row 4: Ada");
  await bo.move(take(1));
  await expect(page).toHaveTitle(/Your turn/);
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await bo.move(take(2));
  await expect(page.locator(".caption")).toHaveText("Bo takes 2 coins.");
  await page.keyboard.type("dF5");
  await expect.poll(taken).toEqual([1, 2, 3]);
});

test("a move of two steps can be put back, and asks which if several end on its cell", async ({
  page,
  server,
  rig,
}) => {
  const { taken } = await showing({ page, server, rig }, () => [
    board({
      a2: { piece: { sign: "♙" } },
      b2: { piece: { sign: "♘" } },
      a1: { choices: [choice("queen", 1, [1, 0]), choice("rook", 2, [1, 0])] },
      c4: { choices: [choice("b2c4", 3, [1, 1])] },
    }),
  ]);
  await expect(cell(page, "c4")).toBeDisabled();
  await cell(page, "b2").click();
  await expect(cell(page, "b2")).toHaveAttribute("aria-pressed", "true");
  await expect(cell(page, "c4")).toBeEnabled();
  await cell(page, "b2").click();
  await expect(cell(page, "c4")).toBeDisabled();
  await cell(page, "a2").click();
  await inspect(page, "two-steps");
  await cell(page, "a1").click();
  await button(page, "rook").click();
  await expect.poll(taken).toEqual([2]);
});

test("a counter, buttons and a text box need no drawing", async ({ page, server, rig }) => {
  const answer = (label, count) => ({ label, tone: "plain", takes: 0, choice: choice(String(count), count) });
  const { bo, taken } = await showing({ page, server, rig }, () => [
    { part: "counter", label: "Lives: 2 of 3", count: 2, of: 3, note: null },
    { part: "line", spans: [["<b>der Hund</b>", "strong"]] },
    { part: "buttons", buttons: [answer("the dog next door", 1), answer("the cat on the roof", 2)] },
    { part: "text_box", label: "Your answer", action: take(3), field: "text", secret: false },
  ]);
  await expect(page.locator(".felt")).toContainText("<b>der Hund</b>");
  await inspect(page, "plain-parts");
  await button(page, "the cat on the roof").click();
  await bo.move(take(1));
  await expect(page.locator(".caption")).toHaveText("Bo takes 1 coin.");
  await page.getByLabel("Your answer").fill("dog");
  await page.keyboard.press("Enter");
  await expect.poll(taken).toEqual([2, 3]);
});

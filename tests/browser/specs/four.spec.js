/** @file Four in a row: by touch and by keyboard, watched and replayed. */

import { expect, test } from "../rig/fixtures.js";
import { inspect } from "../rig/inspect.js";
import { button, headline, openRoom } from "../rig/steps.js";

const column = (page, number) => button(page, new RegExp(`^Column ${number}`));
const stones = (page) => page.locator(".board .stone:not(.ghost)");

/** Ada on the page, who is to move, and Bo. */
async function against(page, server, rig) {
  const room = await openRoom(page, server.url, { game: "Four in a row" });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  await expect(headline(page)).toHaveText("Your turn");
  return { room, bo };
}

/** Ada's columns, each pressed as a digit, and Bo's in between. */
async function play(page, bo, columns) {
  const before = await stones(page).count();
  for (const [index, digit] of [...columns].entries()) {
    if (index % 2) await bo.move({ kind: "drop", column: Number(digit) });
    else await page.keyboard.press(digit);
    await expect(stones(page)).toHaveCount(before + index + 1);
  }
}

test("a line is won by clicks, watched and replayed", async ({ page, server, rig, device }) => {
  const { room, bo } = await against(page, server, rig);
  const projector = await device();
  await projector.goto(`${server.url}r/${room}#watch`);
  await play(page, bo, "1223343446");
  await expect(column(page, 4)).toHaveAccessibleName("Column 4, from the bottom: Bo, Bo, Ada");
  await inspect(page, "four");
  await expect(stones(projector)).toHaveCount(10);
  await expect(column(projector, 4)).toHaveCount(0);
  await inspect(projector, "four-watched");

  await column(page, 4).dblclick();
  await expect(headline(page)).toHaveText("You win!");
  const line = "The winning line: column 1, row 1; column 2, row 2; column 3, row 3; column 4, row 4";
  for (const each of [page, projector])
    await expect(each.getByRole("group", { name: line }).locator("path").last()).toHaveAttribute(
      "d",
      /^M0.5 5.5l2 -2.*M3.5 2.5l-2 2$/,
    );
  await expect(page.locator("#announcer")).toContainText(`Ada drops a stone into column 4. ${line}.`);
  await expect(column(page, 4).locator(".last.winning .stone")).toHaveCount(1);
  await inspect(page, "four-won");

  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.getByRole("main")).toContainText("Move 0 of 11");
  await page.keyboard.press("ArrowRight");
  await expect(stones(page)).toHaveCount(1);
  await page.goto(`${server.url}board`);
  await expect(page.locator(".leaders [data-kind=four_in_a_row]")).toContainText("Ada");
});

test("arrows choose a column, the stone falls, and the focus stays", async ({ page, server, rig }) => {
  const { bo } = await against(page, server, rig);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() =>
    addEventListener("animationend", ({ animationName }) => (document.body.dataset[animationName] = "done")),
  );
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("body")).toHaveAttribute("data-fall", "done");
  await expect(column(page, 3)).toBeDisabled();
  await bo.move({ kind: "drop", column: 3 });
  await expect(column(page, 3)).toHaveAccessibleName("Column 3, from the bottom: Ada, Bo");
  await expect(column(page, 3)).toBeFocused();

  // With the colours taken away, the stones still differ.
  const pattern = (seat) =>
    page
      .locator(`.board .seat-${seat}:not(.ghost)`)
      .evaluate((stone) => getComputedStyle(stone).backgroundImage);
  expect(await pattern(1)).not.toEqual(await pattern(2));
});

test("a full column is refused, and a full board is a draw", async ({ page, server, rig }) => {
  const { bo } = await against(page, server, rig);
  await play(page, bo, "111111");
  await expect(column(page, 1)).toBeDisabled();
  await page.keyboard.press("1");
  await expect(page.getByRole("alert")).toContainText("That column is full.");
  await page.keyboard.press("8");
  await expect(page.getByRole("alert")).toContainText("Which column (1-7)?");
  await play(page, bo, "222222333333544444455555666666777777");
  await expect(headline(page)).toHaveText("It is a draw.");
});

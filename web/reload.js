/**
 * @file Loads the page anew after one of its files has failed to come, once the server answers again.
 *
 * A browser never asks twice for a module. This is a plain script, so that it runs when no module does.
 */

function reloadSoon() {
  setTimeout(async () => {
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (answer && answer.ok) location.reload();
    else reloadSoon();
  }, 1500);
}

addEventListener("loadfailed", reloadSoon);
addEventListener(
  "error",
  ({ target }) => target instanceof Element && target.matches("script, [rel=stylesheet]") && reloadSoon(),
  true,
);

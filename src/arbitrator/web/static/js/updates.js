// Keeps the page up to date with other people's moves. The timer at the end is all that knows
// about polling: anything that hears of a change has only to call `Updates.refresh`.
"use strict";

const Updates = (() => {
  const POLL_MS = 2000;
  const NOTHING_NEW = 204;

  let asking = false;

  const address = () => document.getElementById("poll")?.dataset.url;

  async function fetchAndShow() {
    const asked = address();
    const { response, page } = await Server.ask(asked);
    // The answer to a tap may have overtaken this one.
    const current = address() === asked && !Tray.isBusy();
    if (current && response.status !== NOTHING_NEW && response.status < 500 && page.getElementById("live")) Screen.show(page);
  }

  // While taps are waiting, their answers bring the page.
  async function refresh() {
    if (asking || document.hidden || Tray.isBusy()) return;
    asking = true;
    try {
      if (address()) await Server.attempt(fetchAndShow);
      else if (Server.isLost()) await Server.attempt(Server.ping);
    } finally {
      asking = false;
    }
  }

  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
  setInterval(refresh, POLL_MS);

  return { refresh };
})();

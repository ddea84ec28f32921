// The queue of moves. Each tap is stored on the phone, sent in order, and sent again until it is
// answered. Its nonce makes a repeat harmless. Sends "taps" to the document when the queue
// changes, and "answer" with each tap's answer.
//
// A tap is { id, url, values, state, expires, reason } and whatever its maker adds. Its state is:
//   waiting    until the server answers;
//   withdrawn  when it is taken back after being sent, until the server says if it had arrived;
//   refused    with a `reason`, until its sender has read that.
"use strict";

const Taps = (() => {
  const STORED = "taps";
  const EXPIRED = 408;
  const LONG_AGO = 1;
  const TOO_LATE = "That had already been saved. Use Undo to take it back.";

  let sending = false;
  let retry = null;

  const all = () => JSON.parse(localStorage.getItem(STORED)) ?? [];
  const find = (id) => all().find((tap) => tap.id === id);
  const waiting = () => all().filter((tap) => tap.state === "waiting");
  const announce = () => document.dispatchEvent(new Event("taps"));

  function store(taps) {
    localStorage.setItem(STORED, JSON.stringify(taps));
    announce();
  }

  const update = (id, changes) => store(all().map((tap) => (tap.id === id ? { ...tap, ...changes } : tap)));
  const remove = (id) => store(all().filter((tap) => tap.id !== id));

  function add(tap) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join(".");
    store([...all(), { ...tap, id, state: "waiting" }]);
    sendAll();
  }

  function takeBack(id) {
    if (find(id)?.expires) update(id, { state: "withdrawn" });
    else remove(id);
    sendAll();
  }

  // The server plays nothing after it has expired. So a withdrawn tap that is then sent once
  // more, as expired, can only be told that it was played, or that it never will be.
  function isDue({ state, expires }) {
    return state === "waiting" || (state === "withdrawn" && Server.now() > expires * 1000);
  }

  async function send({ id }) {
    // A tap that has never left the phone can be taken back at once, so do not send it blind.
    if (Server.isInDoubt()) await Server.ping();
    const tap = find(id);
    if (!tap || !isDue(tap)) return;
    const expires = tap.state === "waiting" ? Math.ceil((Server.now() + Server.PATIENCE_MS) / 1000) : LONG_AGO;
    update(id, { expires });
    const body = new URLSearchParams([...tap.values, ["_nonce", id], ["_expires", expires]]);
    settle(tap, await Server.ask(tap.url, body));
  }

  function settle(tap, { response, page }) {
    const withdrawn = find(tap.id)?.state === "withdrawn";
    const saved = response.redirected && new URL(response.url).pathname === new URL(tap.url, location).pathname;
    const previewed = response.ok && !response.redirected;
    if (response.status === EXPIRED) return tap.state === "withdrawn" && remove(tap.id);
    const reason = page.getElementById("refusal")?.textContent ?? "The server did not take it.";
    document.dispatchEvent(new CustomEvent("answer", { detail: { tap, page, saved } }));
    // What was typed is not put back into a form that may now be about something else.
    const typed = page.querySelector("#poll:not([data-fate=continued])") ? [] : tap.typed;
    if (withdrawn && saved) update(tap.id, { state: "refused", reason: TOO_LATE, typed: [] });
    else if (withdrawn || saved || previewed) remove(tap.id);
    else update(tap.id, { state: "refused", reason, typed });
  }

  async function sendAll() {
    if (sending) return;
    sending = true;
    try {
      await Server.attempt(async () => {
        for (let tap; (tap = all().find(isDue)); ) await send(tap);
      });
    } finally {
      sending = false;
    }
    clearTimeout(retry);
    if (all().some((tap) => tap.state !== "refused")) retry = setTimeout(sendAll, Server.RETRY_MS);
  }

  addEventListener("storage", ({ key }) => key === STORED && announce());
  addEventListener("pageshow", sendAll);
  addEventListener("online", sendAll);
  document.addEventListener("visibilitychange", sendAll);

  return { all, waiting, add, takeBack, remove };
})();

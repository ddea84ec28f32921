// Asking the server for a page, whether it can be reached, and what time it is there.
// Sends "connection" to the document when it is lost or found.
"use strict";

const Server = (() => {
  const PATIENCE_MS = 8000;
  const RETRY_MS = 1000;
  const TRY_AGAIN = [429, 502, 503, 504];
  const CLOCK = "server clock";

  class Unreachable extends Error {}

  let lost = false;

  function report(reached) {
    if (lost === !reached) return;
    lost = !reached;
    document.dispatchEvent(new Event("connection"));
  }

  async function exchange(url, body) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { method: body ? "POST" : "GET", body, signal, cache: "no-store" });
    const time = response.headers.get("Server-Time");
    // A shop's Wi-Fi may answer with a sign-in page of its own.
    if ((response.ok && !time) || TRY_AGAIN.includes(response.status)) throw new Unreachable();
    if (time) localStorage.setItem(CLOCK, time * 1000 - Date.now());
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { response, page };
  }

  // Gives the response and its page, or throws `Unreachable`.
  async function ask(url, body) {
    try {
      const answer = await exchange(url, body);
      report(true);
      return answer;
    } catch (cause) {
      report(false);
      throw new Unreachable("The server cannot be reached.", { cause });
    }
  }

  // Runs `work`, and says whether it got through.
  async function attempt(work) {
    try {
      await work();
      return true;
    } catch (error) {
      if (error instanceof Unreachable) return false;
      throw error;
    }
  }

  const ping = () => ask("/healthz");
  const isLost = () => lost;
  const isInDoubt = () => lost || !navigator.onLine || !localStorage.getItem(CLOCK);
  const now = () => Date.now() + Number(localStorage.getItem(CLOCK));

  return { PATIENCE_MS, RETRY_MS, ask, attempt, ping, isLost, isInDoubt, now };
})();

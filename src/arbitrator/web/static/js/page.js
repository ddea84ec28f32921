// Small conveniences that any page may ask for.
"use strict";

(() => {
  const LOOK_AGAIN_MS = 150;

  let timer = null;

  // Plain HTTP has no clipboard API, but it has the older command.
  function copy(button) {
    button.previousElementSibling.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }

  // A log entry's dice and rules are on a page of their own, which is fetched when it is unfolded.
  async function explain(details) {
    const { page } = await Server.ask(details.querySelector("a").href);
    details.querySelector("[data-kept]").replaceChildren(...page.querySelectorAll("#reasons > *"));
  }

  // A `data-load` element stands in for the one with its id at that address, until that is ready.
  function loadParts(delay = LOOK_AGAIN_MS) {
    const part = document.querySelector("[data-load]");
    clearTimeout(timer);
    if (!part || document.hidden) return;
    timer = setTimeout(async () => {
      const loaded = await Server.attempt(async () => {
        const fresh = (await Server.ask(part.dataset.load)).page.getElementById(part.id);
        if (fresh && part.isConnected) Screen.redraw(part, fresh);
      });
      loadParts(loaded ? LOOK_AGAIN_MS : Server.RETRY_MS);
    }, delay);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("input.link, textarea.link")) target.select();
    if (target.matches("[data-copy]")) copy(target);
    if (target.closest("[data-print]")) print();
  });

  document.addEventListener("toggle", ({ target }) => {
    if (target.matches(".why[open]:has([data-kept]:empty)")) Server.attempt(() => explain(target));
  }, true);

  // The browser cannot point at a faulty field that is folded away.
  document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

  for (const change of ["redraw", "visibilitychange"]) document.addEventListener(change, () => loadParts());
  loadParts();

  // A new campaign keeps the founder's clock.
  const zone = document.querySelector("[data-untouched] [name=time_zone]");
  if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
})();

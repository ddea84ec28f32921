// A tap on a planet opens its page as a sheet over the map. Without this script the link is
// followed; with it, the browser's history does not show which planet an order was for.
"use strict";

(() => {
  const WAITING = `<section class="card" id="planet"><h1 id="planet-name">Fetching the planet…</h1>
    <button class="quiet" data-close>Back to the map</button></section>`;

  const sheet = document.body.appendChild(document.createElement("dialog"));
  sheet.className = "sheet";
  sheet.setAttribute("aria-labelledby", "planet-name");

  let address = null;

  async function fetchPlanet() {
    const asked = address;
    const fresh = (await Server.ask(asked)).page.getElementById("planet");
    if (fresh && address === asked) Screen.redraw(sheet.firstChild, fresh);
  }

  async function refresh() {
    if (sheet.open && !(await Server.attempt(fetchPlanet))) setTimeout(refresh, Server.RETRY_MS);
  }

  function open(link) {
    // What was typed in a planet's sheet is still there if the same one is opened again.
    if (address !== link.getAttribute("href")) sheet.innerHTML = WAITING;
    address = link.getAttribute("href");
    sheet.showModal();
    refresh();
  }

  function cover(root) {
    for (const each of root.querySelectorAll(".cover[open]")) each.open = false;
  }

  document.addEventListener("click", (event) => {
    if (event.target === sheet || event.target.closest("[data-close]")) return sheet.close();
    const link = event.target.closest("a.planet");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open(link);
  });

  document.addEventListener("redraw", ({ target }) => target.id === "live" && refresh());
  sheet.addEventListener("tap", () => sheet.close());
  sheet.addEventListener("close", () => cover(sheet));

  // A phone that is put down or passed on shows no secret when it wakes.
  document.addEventListener("visibilitychange", () => cover(document));
})();

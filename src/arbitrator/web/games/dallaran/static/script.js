// A tap on a planet opens its page as a sheet over the map. Without this script the link is
// followed; with it, the browser's history does not show which planet an order was for.
"use strict";

const sheet = document.body.appendChild(document.createElement("dialog"));
sheet.className = "sheet";
sheet.setAttribute("aria-labelledby", "planet-name");

document.addEventListener("click", async (event) => {
  if (event.target === sheet || event.target.closest("[data-close]")) return sheet.close();
  const link = event.target.closest("a.planet");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  sheet.replaceChildren();
  const swap = { source: sheet, target: sheet, select: "#planet", swap: "innerHTML" };
  await htmx.ajax("get", link.getAttribute("href"), swap).catch(() => {});
  if (sheet.firstChild) sheet.showModal();
});

sheet.addEventListener("submit", () => sheet.close());

// A phone that is put down or passed on shows no secret when it wakes.
document.addEventListener("visibilitychange", () => {
  for (const cover of document.querySelectorAll(".cover[open]")) cover.open = false;
});

// Keeps an open sheet and the checklist's ticks through a live update. Play works without it.
"use strict";

(() => {
  const TICKS = "nest ticks";
  const opened = () => document.querySelector("[data-opens]:checked");
  let reopen = null;

  function entitle(opener) {
    opener.form.querySelector("[data-title]").textContent = opener.getAttribute("aria-label");
  }

  function restoreTicks() {
    const list = document.querySelector("[data-ticks]");
    const stored = JSON.parse(localStorage.getItem(TICKS));
    if (!list || stored?.of !== list.dataset.ticks) return;
    for (const box of list.querySelectorAll("input")) box.checked = stored.ticked.includes(box.dataset.tick);
  }

  function storeTicks(list) {
    const ticked = [...list.querySelectorAll(":checked")].map((box) => box.dataset.tick);
    localStorage.setItem(TICKS, JSON.stringify({ of: list.dataset.ticks, ticked }));
  }

  // Opening a sheet is not typing in it, so it must not stop the sheet from being kept current.
  addEventListener("input", (event) => {
    const { target } = event;
    if (target.dataset.tick) storeTicks(target.closest("[data-ticks]"));
    if (!target.dataset.opens) return;
    event.stopPropagation();
    entitle(target);
  }, true);

  document.addEventListener("reset", ({ target }) => delete target.dataset.typed);

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") opened()?.form.reset();
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    reopen = detail.requestConfig.verb === "get" ? opened()?.id : null;
  });

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    const opener = reopen && document.getElementById(reopen);
    if (opener) {
      opener.checked = true;
      entitle(opener);
    }
    restoreTicks();
    // What a tap has just revealed or rolled is at the top of the page.
    if (detail.requestConfig.verb === "post" && document.querySelector(".fresh")) scrollTo(0, 0);
  });

  restoreTicks();
})();

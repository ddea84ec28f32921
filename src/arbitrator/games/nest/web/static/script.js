// Titles the sheets, and closes each one clean. Play works without it.
"use strict";

(() => {
  const opened = () => document.querySelector("[data-opens]:checked");

  function entitle() {
    const opener = opened();
    if (opener) opener.form.querySelector("[data-title]").textContent = opener.getAttribute("aria-label");
  }

  document.addEventListener("input", entitle);

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") opened()?.form.reset();
  });

  // A sheet closes at the tap, not at its answer, so that the table can carry on with no Wi-Fi.
  document.addEventListener("tap", ({ target: form }) => {
    if (form.matches(".sheet")) form.reset();
  });

  // Another phone may have dealt with the blip or monster that a sheet was open for.
  document.addEventListener("redraw", () => {
    for (const sheet of document.querySelectorAll("form.sheet")) {
      if (sheet !== opened()?.form) sheet.reset();
    }
    entitle();
  });

  // What a tap has just revealed or rolled is at the top of the page.
  document.addEventListener("answer", ({ detail: { tap, saved } }) => {
    if (saved && tap.rolls && document.querySelector(".fresh")) scrollTo(0, 0);
  });
})();

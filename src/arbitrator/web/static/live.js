// Keeps a page up to date and its taps safe. Every form also works without this script.
"use strict";

const RETRY_MS = 2000;
const STORED = `unsent ${location.pathname}`;
const live = () => document.getElementById("live");
const isMove = (event) => event.detail.requestConfig?.verb === "post";

// A move that has been sent and not answered. Its nonce makes sending it again harmless.
let unsent = JSON.parse(sessionStorage.getItem(STORED));
let unfolded = new Map();

function remember(move) {
  unsent = move;
  sessionStorage.setItem(STORED, JSON.stringify(move));
  live().classList.toggle("busy", Boolean(move));
}

function resend() {
  const values = new FormData();
  unsent.forEach(([name, value]) => values.append(name, value));
  const swap = { source: live(), target: "#live", select: "#live", swap: "outerHTML" };
  htmx.ajax("post", location.href, { ...swap, values }).catch(() => {});
}

function connected(yes) {
  document.getElementById("offline").hidden = yes;
}

// Plain HTTP has no clipboard API, but it has the older command.
function copy(button) {
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = "Copied";
}

// After a move, htmx would scroll back to the anchor by which the page was opened.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = detail.path.split("#")[0];
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  if (elt.id === "poll" && (unsent || document.hidden)) event.preventDefault();
  if (!isMove(event) || elt === live()) return;
  if (unsent) return event.preventDefault();
  remember([...requestConfig.formData]);
  delete elt.dataset.typed;
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    if (event.detail.xhr.status === 500 && isMove(event)) return location.reload(remember(null));
    connected(false);
    if (isMove(event)) setTimeout(resend, RETRY_MS);
  });
}

document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  if (detail.isError) return;
  connected(true);
  if (detail.target !== live() || !detail.shouldSwap) return;
  if (isMove(event)) {
    const sent = detail.requestConfig.formData.get("_form");
    document.getElementById(`${sent}-fold`)?.removeAttribute("data-toggled");
    remember(null);
  }
  // What is half filled in, or was fetched to be read, stays as it is.
  for (const { id } of live().querySelectorAll("[data-typed], [data-aside][open]")) {
    detail.serverResponse = detail.serverResponse.replace(`id="${id}"`, `$& hx-preserve`);
  }
  const toggled = live().querySelectorAll("details[id][data-toggled]");
  unfolded = new Map([...toggled].map(({ id, open }) => [id, open]));
});

document.addEventListener("htmx:afterSwap", (event) => {
  for (const [id, open] of unfolded) {
    const details = document.getElementById(id);
    if (details) Object.assign(details, { open }).dataset.toggled = "";
  }
  unfolded.clear();
  if (isMove(event)) document.querySelector(".preview")?.scrollIntoView({ block: "center" });
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.id) target.form.dataset.typed = "";
});

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) summary.parentElement.dataset.toggled = "";
  if (target.matches("input.link, textarea.link")) target.select();
  if (target.matches("[data-copy]")) copy(target);
  if (target.closest("[data-print]")) print();
});

// The browser cannot point at a faulty field that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.getElementById("poll")?.dispatchEvent(new Event("wake"));
});

// A new campaign keeps the founder's clock.
const zone = document.querySelector("[data-untouched] [name=time_zone]");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (unsent) addEventListener("load", resend);

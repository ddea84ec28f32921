// Shows what is waiting to be sent, what was refused and why, and whether there is a connection.
"use strict";

const Tray = (() => {
  const NOTICE_MS = 3000;
  const tray = document.getElementById("taps");

  // A form that leads to another page is not queued, but waits in the open: { says }.
  let held = null;
  let notice = "";

  const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

  function waitingRow({ id, says, state, rolls }) {
    const row = copyOf("waiting-tap");
    const button = row.querySelector("button");
    row.id = `tap-${id}`;
    row.querySelector("b").textContent = says;
    row.querySelector("small").textContent = state === "withdrawn" ? "Taking it back" : rolls ? "Waiting for dice" : "Waiting";
    Object.assign(button, { value: id, disabled: state === "withdrawn" || state === "sent" });
    button.setAttribute("aria-label", `Take back: ${says}`);
    return row;
  }

  function refusedRow({ id, says, url, reason }) {
    const row = copyOf("refused-tap");
    const link = row.querySelector("a");
    row.id = `refused-${id}`;
    link.textContent = `${says}:`;
    if (url !== location.pathname + location.search) link.href = url;
    row.querySelector("span").textContent = reason;
    row.querySelector("button").value = id;
    return row;
  }

  function status(count) {
    if (!Server.isLost()) return notice;
    if (!count) return "No connection. Trying again.";
    return `No connection. ${count === 1 ? "1 tap is" : `${count} taps are`} waiting.`;
  }

  // Each button that has been tapped shows how many of its taps are waiting.
  function markButtons(taps) {
    const names = taps.flatMap((tap) => tap.pressed);
    if (!names.length && !document.querySelector("[data-waiting]")) return;
    for (const control of document.querySelectorAll("#live button, #live [data-opens]")) {
      const face = control.closest("label") ?? control;
      const count = names.filter((name) => name === Gestures.nameOf(control)).length;
      if (count) face.dataset.waiting = count;
      else delete face.dataset.waiting;
    }
  }

  function draw() {
    const waiting = Taps.waiting();
    const pending = [...Taps.all().filter((tap) => tap.state !== "refused"), ...(held ? [{ ...held, id: "held" }] : [])];
    const refused = Taps.all().filter((tap) => tap.state === "refused");
    const [list, line, refusals] = tray.children;
    line.textContent = status(waiting.length + Boolean(held));
    line.hidden = !line.textContent;
    const grew = pending.length > list.children.length;
    Idiomorph.morph(list, pending.map(waitingRow), { morphStyle: "innerHTML" });
    Idiomorph.morph(refusals, refused.map(refusedRow), { morphStyle: "innerHTML" });
    if (grew) list.scrollLeft = list.scrollWidth;
    markButtons(waiting);
    document.documentElement.classList.toggle("busy", isBusy());
  }

  const isBusy = () => Boolean(held || Taps.waiting().length);

  function hold(form) {
    held = form;
    draw();
  }

  function say(text) {
    notice = text;
    draw();
  }

  tray.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.value === "held") hold(null);
    else if (button.closest(".waiting")) Taps.takeBack(button.value);
    else Taps.remove(button.value);
  });

  document.addEventListener("mistap", () => {
    say("The page had just changed, so that tap did nothing.");
    setTimeout(say, NOTICE_MS, "");
  });

  addEventListener("pagehide", () => hold(null));

  for (const change of ["taps", "connection", "redraw"]) document.addEventListener(change, draw);
  draw();

  return { copyOf, hold, isBusy, isHolding: (form) => held === form };
})();

// One gesture is one move. This drops a tap that cannot have been meant for what it landed on.
"use strict";

const Gestures = (() => {
  const DOUBLE_TAP_MS = 500;
  const REACTION_MS = 300;
  const THUMB_PX = 32;
  // A double tap on a link lands its second half on the next page, so the last tap is stored.
  const LAST_TAP = "last tap";

  let pressed = false;
  let redrawn = { at: 0, places: new Map() };

  const now = () => performance.timeOrigin + performance.now();
  // When the thumb came down. A slow phone that is busy drawing hears of it much later.
  const timeOf = (event) => Math.min(performance.timeOrigin + event.timeStamp, now());
  const isRepeatable = (control) => Boolean(control?.form?.hasAttribute("data-repeatable"));

  // The same for the same control of the same form, on every drawing of the page.
  function nameOf(control) {
    return [control.form?.getAttribute("id"), control.name, control.value].join(" ");
  }

  // A repeatable button counts as it is tapped. Any other is not the same once its words change.
  function meaningOf(button) {
    return isRepeatable(button) ? nameOf(button) : `${nameOf(button)} ${button.textContent}`;
  }

  function isSecondHalf(tap, button) {
    const last = JSON.parse(sessionStorage.getItem(LAST_TAP));
    if (!last || Math.abs(tap.at - last.at) > DOUBLE_TAP_MS) return false;
    if (isRepeatable(button) && tap.name === last.name) return false;
    return Math.hypot(tap.x - last.x, tap.y - last.y) < THUMB_PX;
  }

  function hasJustArrived(tap, button) {
    if (!button?.form?.dataset.move || tap.at - redrawn.at > REACTION_MS) return false;
    const places = redrawn.places.get(meaningOf(button)) ?? [];
    return !places.some((box) => box.left <= tap.x && tap.x <= box.right && box.top <= tap.y && tap.y <= box.bottom);
  }

  // Where a click was. A key press counts as one in the middle of its button. The click that a
  // label passes on to its input is no gesture, and has no place.
  function placeOf(event, button) {
    if (pressed && event.detail) return { x: event.clientX, y: event.clientY };
    if (!button) return null;
    const box = button.getBoundingClientRect();
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", () => (pressed = true), true);

  addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const place = placeOf(event, button);
    pressed = false;
    if (!place) return;
    const tap = { ...place, at: timeOf(event), name: button && nameOf(button) };
    if (isSecondHalf(tap, button)) return drop(event);
    if (hasJustArrived(tap, button)) {
      document.dispatchEvent(new Event("mistap"));
      return drop(event);
    }
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
  }, true);

  document.addEventListener("beforeredraw", () => {
    const places = new Map();
    for (const button of document.querySelectorAll("button")) {
      const meaning = meaningOf(button);
      places.set(meaning, [...(places.get(meaning) ?? []), button.getBoundingClientRect()]);
    }
    redrawn = { at: now(), places };
  });

  return { nameOf };
})();

// The tests' eyes in a page. The relay puts it before the page's own scripts.
"use strict";

{
  // Errors are kept where the next page can read them.
  const faults = () => JSON.parse(sessionStorage.faults ?? "[]");
  const note = (fault) => (sessionStorage.faults = JSON.stringify([...faults(), fault]));
  addEventListener("error", (event) => note(`${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", (event) => note(`Unhandled: ${event.reason}`));
  addEventListener("securitypolicyviolation", (event) => note(`Blocked: ${event.violatedDirective}`));

  const inSight = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const textOf = (element) => element.textContent.trim().replace(/\s+/g, " ");
  const nameOf = (control) => control.getAttribute("aria-label") ?? textOf(control.labels?.[0] ?? control);
  const find = (name, among) => inSight(among).find((each) => !each.disabled && nameOf(each).startsWith(name));

  // Scrolls to a control, and gives its centre unless something covers that.
  function aim(name, among) {
    const control = find(name, among);
    if (!control) return null;
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const centre = [Math.round(x + width / 2), Math.round(y + height / 2)];
    return control.contains(document.elementFromPoint(...centre)) ? centre : null;
  }

  let lastTap = 0;
  addEventListener("click", () => (lastTap = performance.now()), true);

  // However busy the machine is, the page's clock gives the next tap this long after the last.
  function hurry(ms) {
    const then = lastTap + ms;
    performance.now = () => then;
  }

  window.probe = {
    aim,
    faults,
    hurry,
    sees: (name, among) => Boolean(find(name, among)),
    texts: (selector) => inSight(selector).map(textOf),
    value: (name, among) => find(name, among).value,
  };
}

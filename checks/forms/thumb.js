// What the harness does inside a page: all but the taps, which are real.
window.thumb = (() => {
  const LANDED = "landed";

  const controls = (form) => [...form.elements].filter((each) => !each.matches(":disabled"));
  const submits = (form) => controls(form).filter((each) => each.type === "submit");
  const isFor = (control, values) => values[control.name]?.includes(control.value);
  const best = (choices, values) => choices.find((each) => isFor(each, values)) ?? choices[0];

  // An open sheet lies over the page, and may hold a form with the same id as one under it.
  function formOf(id) {
    if (typeof id === "number") return document.querySelectorAll("form[method=post]:not([data-move])")[id];
    return document.querySelector(`dialog[open] #${id}`) ?? document.getElementById(id);
  }

  function unfold(element) {
    for (let fold = element; (fold = fold.parentElement?.closest("details")); ) {
      if (!fold.open) fold.querySelector("summary").click();
    }
  }

  // Scrolls to it, and gives its middle.
  function spot(element) {
    if (!element) return null;
    unfold(element);
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const hit = document.elementFromPoint(x, y);
    const inert = getComputedStyle(element).pointerEvents === "none";
    if (!element.contains(hit) && !inert) throw new Error(`A thumb cannot reach ${element.outerHTML}`);
    return [x, y];
  }

  function type(field, value) {
    if (["radio", "checkbox"].includes(field.type)) field.checked = value;
    else field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function fill(id, values) {
    for (const field of controls(formOf(id))) {
      if (!values[field.name] || field.matches("button, [type=hidden], [data-opens]")) continue;
      if (field.type === "checkbox") type(field, isFor(field, values));
      else if (field.type !== "radio") type(field, values[field.name].join("\n"));
      else if (isFor(field, values)) type(field, true);
    }
    fillBlanks(id);
  }

  // What a page requires and no example gives. The server refuses that address, and never calls it.
  function fillBlanks(id) {
    const anything = { url: "http://127.0.0.1/", number: "1", radio: true, checkbox: true };
    for (const field of controls(formOf(id))) {
      if (field.validity.valueMissing) type(field, field.options?.[1].value ?? anything[field.type] ?? "Vex");
    }
  }

  const typed = (id) => [...new FormData(formOf(id))].map(([name, value]) => [name, value.name ?? value]);

  function opener(id, values) {
    const openers = controls(formOf(id)).filter((each) => each.matches("[data-opens]"));
    return spot(best(openers, values));
  }

  function button(id, values) {
    const all = submits(formOf(id));
    all.forEach(unfold);
    return spot(best(all.filter((each) => each.checkVisibility()), values));
  }

  // Whether it can be seen a second from now, by the clock of its own animations.
  function showsWithinASecond(selector) {
    const element = document.querySelector(selector);
    if (!element) return false;
    for (const animation of document.getAnimations()) animation.currentTime += 1000;
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
  }

  // Counts the real taps that the page lets through. A label's second click is part of its first.
  let pressed = false;
  addEventListener("pointerdown", () => (pressed = true), true);
  addEventListener("click", ({ target }) => {
    if (pressed) sessionStorage.setItem(LANDED, JSON.stringify([...landed(), target.outerHTML.slice(0, 120)]));
    pressed = false;
  });
  const landed = () => JSON.parse(sessionStorage.getItem(LANDED)) ?? [];

  return {
    fill, fillBlanks, typed, opener, button, showsWithinASecond, landed,
    plainButton: (id, place) => spot(formOf(id).querySelectorAll("button")[place]),
    isShowing: (id) => Boolean(formOf(id)) && !formOf(id).closest("dialog:not([open])"),
    follow: (address) => document.querySelector(`a[href="${address}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true })),
    faulty: (id) => [...formOf(id).querySelectorAll(":invalid")].map((field) => field.name),
    find: (selector) => spot(document.querySelector(selector)),
  };
})();

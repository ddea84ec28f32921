// From a submitted form to a tap in the queue, and from its answer to the screen. Sends "tap" from
// a form once its values have been taken. Every form also works with no script at all.
"use strict";

(() => {
  const here = () => location.pathname + location.search;
  const sameForm = (tap, form) => tap.url === here() && tap.form === form.getAttribute("id");
  const choices = (values) => JSON.stringify(values.filter(([name]) => !/^(csrf|_seen|_terms)/.test(name)));

  let released = null;

  const wordsOn = (control) => control.getAttribute("aria-label") ?? control.innerText.trim().split("\n")[0];

  // A step may take two taps: one that opens its sheet, and one on a button there.
  function tapOn(form, button) {
    const pressed = [...form.elements].filter((each) => each === button || each.matches("[data-opens]:checked"));
    const values = [...new FormData(form)].filter(([name]) => name !== "_nonce");
    if (button?.name) values.push([button.name, button.value]);
    return {
      url: here(),
      form: form.getAttribute("id"),
      values,
      says: pressed.map(wordsOn).join(" · "),
      pressed: pressed.filter((each) => pressed.length === 1 || each !== button).map(Gestures.nameOf),
      rolls: form.hasAttribute("data-rolls"),
    };
  }

  function confirmed(title, warning) {
    const dialog = document.body.appendChild(Tray.copyOf("asking"));
    dialog.querySelector("h2").textContent = title;
    dialog.querySelector("p").textContent = warning;
    dialog.addEventListener("click", ({ target }) => target.matches("button") && dialog.close(target.value));
    dialog.showModal();
    return new Promise((answer) => {
      dialog.addEventListener("close", () => {
        dialog.remove();
        answer(dialog.returnValue === "yes");
      });
    });
  }

  async function queue(form, button) {
    const tap = tapOn(form, button);
    const earlier = Taps.all().filter((each) => sameForm(each, form));
    const latest = Taps.waiting().at(-1);
    const impatient = latest && sameForm(latest, form) && choices(latest.values) === choices(tap.values);
    const repeat = impatient && !form.hasAttribute("data-repeatable");
    if (!repeat && form.dataset.warning && !(await confirmed(tap.says, form.dataset.warning))) return;
    form.querySelector("[data-preview]")?.replaceChildren();
    form.dispatchEvent(new Event("tap", { bubbles: true }));
    if (repeat) return;
    earlier.filter((each) => each.state === "refused").forEach((each) => Taps.remove(each.id));
    Taps.add({ ...tap, typed: Typing.entriesOf(form) });
  }

  function timeToRetry() {
    return new Promise((resume) => {
      setTimeout(resume, Server.RETRY_MS);
      addEventListener("online", resume, { once: true });
    });
  }

  // With no connection, the browser would swap the page and all that was typed for its own error.
  async function submitOnceReachable(form, button) {
    const held = { says: button ? wordsOn(button) : "Send" };
    Tray.hold(held);
    while (Tray.isHolding(held) && !(await Server.attempt(Server.ping))) await timeToRetry();
    if (!Tray.isHolding(held)) return;
    released = form;
    form.requestSubmit(button);
    released = null;
    // It still shows as waiting while the next page is fetched. A download brings no next page.
    const sent = { ...held, state: "sent" };
    Tray.hold(form.hasAttribute("data-download") ? null : sent);
    setTimeout(() => Tray.isHolding(sent) && Tray.hold(null), Server.PATIENCE_MS);
  }

  // A field may be changed while its form's preview is on the way.
  function dropOutdatedPreview(tap, page) {
    const form = document.getElementById(tap.form);
    if (form && Typing.hasChanged(form, tap.typed)) page.querySelector(`#${tap.form} [data-preview]`)?.replaceChildren();
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.getAttribute("method") !== "post" || form === released) return;
    event.preventDefault();
    if (form.dataset.move) queue(form, submitter);
    else submitOnceReachable(form, submitter);
  });

  document.addEventListener("answer", ({ detail: { tap, page, saved } }) => {
    if (saved) Typing.forget(tap.typed);
    if (tap.url !== here() || !page.getElementById("poll")) return;
    if (saved) Screen.release(document.getElementById(`${tap.form}-fold`));
    page.getElementById("refusal")?.remove(); // The tray shows it.
    dropOutdatedPreview(tap, page);
    Screen.show(page);
    document.querySelector(`#${tap.form} .preview[role=status]`)?.scrollIntoView({ block: "center" });
  });

  Typing.restore(Taps.all().flatMap((tap) => (tap.url === here() ? tap.typed : [])));
})();

// From a submitted form to a tap in the queue, and from its answer to the screen. Sends "tap" from
// a form once its values have been taken. Every form also works with no script at all.
"use strict";

(() => {
  const here = () => location.pathname + location.search;
  const sameForm = (tap, form) => tap.url === here() && tap.form === form.getAttribute("id");
  const choices = (values) => JSON.stringify(values.filter(([name]) => !/^(csrf|_seen|_terms|_edited)/.test(name)));

  // A tap may be sent by another tab than the one whose form it came from.
  const otherTabs = new BroadcastChannel("saved taps");

  let released = null;

  const wordsOn = (control) => control.getAttribute("aria-label") ?? control.innerText.trim().split("\n")[0];

  // A step may take two taps: one that opens its sheet, and one on a button there.
  function tapOn(form, button) {
    const pressed = [...form.elements].filter((each) => each === button || each.matches("[data-opens]:checked"));
    const values = [...new FormData(form)].filter(([name]) => name !== "_nonce");
    if (button?.name) values.push([button.name, button.value]);
    for (const { name } of Typing.entriesOf(form)) values.push(["_edited", name]);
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

  // A preview saves nothing, so only its confirmation is asked about.
  async function mayGoAhead(form, button, tap) {
    const previewing = form.querySelector("[data-preview]") && button?.name !== "_confirms";
    return !form.dataset.warning || previewing || confirmed(tap.says, form.dataset.warning);
  }

  // The waiting tap that this one only says again, if any. Other taps may come between two ticks.
  function earlierTwin(form, tap, isTick) {
    if (form.hasAttribute("data-repeatable")) return null;
    const candidates = isTick ? Taps.waiting() : Taps.waiting().slice(-1);
    return candidates.find((each) => sameForm(each, form) && choices(each.values) === choices(tap.values));
  }

  async function queue(form, button) {
    const tap = tapOn(form, button);
    const isTick = button?.getAttribute("role") === "checkbox";
    const twin = earlierTwin(form, tap, isTick);
    if (!twin && !(await mayGoAhead(form, button, tap))) return;
    form.querySelector("[data-preview]")?.replaceChildren();
    form.dispatchEvent(new Event("tap", { bubbles: true }));
    if (twin) return isTick && Taps.takeBack(twin.id);
    const refused = Taps.all().filter((each) => each.state === "refused" && sameForm(each, form));
    refused.forEach((each) => Taps.remove(each.id));
    const discreet = form.hasAttribute("data-secret") ? { says: "Your secret move", pressed: [] } : {};
    Taps.add({ ...tap, ...discreet, typed: Typing.entriesOf(form) });
  }

  // Its form can be drawn afresh, empty and folded.
  function putAway(tap) {
    Typing.forget(tap.typed);
    Screen.release(document.getElementById(`${tap.form}-fold`));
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
    if (saved) {
      putAway(tap);
      otherTabs.postMessage(tap);
    }
    if (tap.url !== here() || !page.getElementById("poll")) return;
    page.getElementById("refusal")?.remove(); // The tray shows it.
    dropOutdatedPreview(tap, page);
    Screen.show(page);
    document.querySelector(`#${tap.form} .preview[role=status]`)?.scrollIntoView({ block: "center" });
  });

  otherTabs.addEventListener("message", ({ data: tap }) => putAway(tap));

  Typing.restore(Taps.all().flatMap((tap) => (tap.url === here() ? tap.typed : [])));
})();

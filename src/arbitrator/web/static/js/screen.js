// Drawing a newer page over the one that is showing. Only what differs is touched, so the focus,
// the scroll and whatever was unfolded stay. Sends "beforeredraw" and "redraw" from what it draws.
"use strict";

const Screen = (() => {
  const toggled = new WeakSet();

  const callbacks = {
    // What was fetched into a `data-kept` element stays, until a page brings something else for it.
    beforeNodeMorphed: (old, fresh) => !(old.matches?.("[data-kept]") && fresh.matches("[data-kept]:empty")),
    beforeAttributeUpdated: (name, element) => !(name === "open" && toggled.has(element)),
  };

  function redraw(old, fresh) {
    // A parser with no scripts makes real fields of these, which would then be required.
    fresh.querySelectorAll("noscript").forEach((each) => each.remove());
    old.dispatchEvent(new CustomEvent("beforeredraw", { bubbles: true, detail: fresh }));
    Idiomorph.morph(old, fresh, { callbacks });
    old.dispatchEvent(new Event("redraw", { bubbles: true }));
  }

  function show(page) {
    document.title = page.title;
    redraw(document.getElementById("live"), page.getElementById("live"));
  }

  // Lets the next page say whether this element is unfolded.
  const release = (details) => toggled.delete(details);

  document.addEventListener("click", ({ target }) => {
    const summary = target.closest("summary");
    if (summary) toggled.add(summary.parentElement);
  });

  return { redraw, show, release };
})();

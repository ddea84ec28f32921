// What has been typed, ticked or chosen is carried into each new drawing of the page. Every other
// field, and every word around them, is the server's latest.
"use strict";

const Typing = (() => {
  const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

  // By the field's key: { key, form, name, terms, value, original }.
  const typed = new Map();

  const fieldsIn = (root) => [...root.querySelectorAll(FIELDS)].filter((field) => field.form);
  const contentOf = ({ key, value }) => [key, value];
  const termsOf = (form) => form.elements._terms?.value;

  function keyOfForm(form) {
    return form.getAttribute("id") ?? [...form.ownerDocument.querySelectorAll("form:not([id])")].indexOf(form);
  }

  // Radio buttons of one name are one field. Tick boxes differ by value, and dice by place.
  function keyOf(field) {
    const key = [keyOfForm(field.form), field.name || field.id];
    if (field.type === "checkbox") key.push(field.value);
    else if (field.type !== "radio") key.push([...field.form.elements].filter(({ name }) => name === field.name).indexOf(field));
    return key.join(" ");
  }

  // What the server last put in the field.
  function drawnValue(field) {
    if (field.type === "checkbox") return field.defaultChecked;
    if (field.type === "radio") return field.defaultChecked ? field.value : null;
    if (field.options) return field.querySelector("[selected]")?.value ?? "";
    return field.defaultValue;
  }

  function fill(field, value) {
    if (field.type === "checkbox") field.checked = value;
    else if (field.type === "radio") field.checked ||= field.value === value;
    else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
    // Idiomorph empties an input that has no such attribute.
    if (field.matches("input:not([value], [type=checkbox], [type=radio])")) field.defaultValue = "";
    // A form that was due may be folded away now that it is not.
    field.closest("details.tool")?.setAttribute("open", "");
  }

  function fillIn(root) {
    if (!typed.size) return;
    for (const field of fieldsIn(root)) {
      const entry = typed.get(keyOf(field));
      if (entry) fill(field, entry.value);
    }
  }

  // In another history an id may name another battle, so a form must then be the same throughout.
  function forgetOtherHistories(root) {
    if (!root.querySelector("#poll:not([data-fate=continued])")) return;
    for (const field of fieldsIn(root)) {
      if (typed.get(keyOf(field))?.terms !== termsOf(field.form)) typed.delete(keyOf(field));
    }
  }

  function forgetWhatIsGone() {
    if (!typed.size) return;
    const showing = fieldsIn(document).filter((field) => field.type !== "radio" || field.checked);
    const forms = new Map(showing.map((field) => [keyOf(field), field.form]));
    for (const entry of typed.values()) {
      if (forms.has(entry.key)) entry.terms = termsOf(forms.get(entry.key));
      else typed.delete(entry.key);
    }
  }

  const entriesOf = (form) => [...typed.values()].filter((entry) => entry.form === keyOfForm(form));

  // These have been saved. What was typed over them since has not.
  function forget(entries) {
    for (const { key, value } of entries) {
      if (typed.get(key)?.value === value) typed.delete(key);
    }
  }

  // Whether anything in this form has been typed over since these entries were taken.
  const hasChanged = (form, entries) => JSON.stringify(entriesOf(form).map(contentOf)) !== JSON.stringify(entries.map(contentOf));

  // Puts back what was typed before the page was loaded.
  function restore(entries) {
    entries.forEach((entry) => typed.set(entry.key, entry));
    fillIn(document);
  }

  document.addEventListener("input", ({ target: field }) => {
    const { form } = field;
    form?.querySelector("[data-preview]")?.replaceChildren();
    if (!form || !field.matches(FIELDS)) return;
    const key = keyOf(field);
    const value = field.type === "checkbox" ? field.checked : field.value;
    const original = typed.get(key)?.original ?? drawnValue(field);
    // A field that is put back follows the server again, unless a waiting tap would change it.
    if (value === original && value === drawnValue(field) && !Tray.isBusy()) typed.delete(key);
    else typed.set(key, { key, form: keyOfForm(form), name: field.name, terms: termsOf(form), value, original });
  });

  document.addEventListener("reset", ({ target }) => forget(entriesOf(target)));

  document.addEventListener("beforeredraw", ({ detail: fresh }) => {
    forgetOtherHistories(fresh);
    fillIn(fresh);
  });

  document.addEventListener("redraw", forgetWhatIsGone);

  return { entriesOf, forget, hasChanged, restore };
})();

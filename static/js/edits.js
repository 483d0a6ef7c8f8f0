// Forms that edit something (see web/edits.py). Each control holds what the server showed,
// unless the form's draft has a change for it. A change stays there until it is saved or discarded.
import { on } from "./dom.js";
import { changeDraft, draftOf, dropDraft, reviewDrafts } from "./drafts.js";
import { clearRefusals } from "./refusals.js";
import { toast } from "./toasts.js";

const FORMS = "form[data-edits]";
const PREVIEW = "[hx-swap=morph]";

/** By form: the values of its latest Save. */
const saving = new WeakMap();

const allForms = () => document.querySelectorAll(FORMS);
const shownBy = (form) => JSON.parse(form.elements.shown.value);
const isTick = (control) => control.type === "checkbox";
const isRadio = (control) => control.type === "radio";
const keyOf = (control) => (isTick(control) ? `${control.name}=${control.value}` : control.name);
const valueOf = (control) => (isTick(control) ? control.checked : control.value);
const shownFor = (control, shown) => (isTick(control) ? shown[control.name].includes(control.value) : shown[control.name][0]);

function controlsOf(form) {
  const shown = shownBy(form);
  return [...form.elements].filter(({ name }) => name in shown).map((control) => [control, shownFor(control, shown)]);
}

/** Going back to what was shown is no change, unless a Save may have replaced that by now. */
function note(form, control) {
  const [key, value] = [keyOf(control), valueOf(control)];
  changeDraft(form, (edits, draft) => {
    edits[key] = { ...edits[key], value };
    if (value === shownFor(control, shownBy(form)) && !("sent" in edits[key])) delete edits[key];
    draft.reminder = form.querySelector(".unsaved").dataset.reminder;
  });
}

function show(form) {
  const { edits } = draftOf(form);
  for (const [control, shown] of controlsOf(form)) {
    const value = edits[keyOf(control)]?.value ?? shown;
    if (isTick(control)) control.checked = value;
    else if (isRadio(control)) control.checked = control.value === value;
    else if (control.value !== value) control.value = value;
    control.toggleAttribute("data-changed", keyOf(control) in edits);
  }
  form.querySelector(".unsaved").hidden = !Object.keys(edits).length;
}

function redraw(form) {
  const preview = form.closest(PREVIEW) ?? form.querySelector(PREVIEW);
  if (preview) htmx.trigger(preview, "redraw");
}

function refresh(form) {
  show(form);
  redraw(form);
}

/** With a fresh drawing: forgets changes to what has gone, and those that are already so. */
function settle(form) {
  const shown = new Map(controlsOf(form).map(([control, value]) => [keyOf(control), value]));
  changeDraft(form, (edits) => {
    for (const [key, { value, sent = value }] of Object.entries(edits)) {
      if (!shown.has(key) || (value === shown.get(key) && sent === value)) delete edits[key];
    }
  });
}

function open(form) {
  // What was typed before this script arrived, or came back with a refused page.
  for (const [control, shown] of controlsOf(form)) {
    if ((!isRadio(control) || control.checked) && valueOf(control) !== shown) note(form, control);
  }
  settle(form);
  if (Object.keys(draftOf(form).edits).length) refresh(form);
}

function markSaved(form) {
  const [values, shown] = [saving.get(form) ?? {}, shownBy(form)];
  saving.delete(form);
  changeDraft(form, (edits) => {
    for (const [key, value] of Object.entries(values)) {
      const [name, tick] = key.split("=");
      if (name in shown) shown[name] = tick ? shown[name].filter((each) => each !== tick).concat(value ? tick : []) : [value];
      delete edits[key]?.sent;
      if (edits[key]?.value === value) delete edits[key];
    }
  });
  form.elements.shown.value = JSON.stringify(shown);
  show(form);
}

on("input", FORMS, (form, { target }) => {
  if (!(target.name in shownBy(form))) return;
  note(form, target);
  show(form);
});

on("click", "[data-discard]", ({ form }) => {
  if (!confirm("Discard your unsaved changes?")) return;
  dropDraft(form);
  clearRefusals(form);
  refresh(form);
  form.querySelector("[type=submit]").focus();
});

// Early, so that the one-time token is for all that is sent. A preview needs only the changes.
document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, formData } }) => {
  const isPreview = verb === "get" && elt.matches(PREVIEW);
  const form = isPreview ? (elt.closest(FORMS) ?? elt.querySelector(FORMS)) : elt.matches(FORMS) && elt;
  if (!form) return;
  const { id, edits } = draftOf(form);
  if (isPreview) formData.set("shown", "{}");
  formData.set("draft", id);
  for (const [key, { value }] of Object.entries(edits)) {
    const [name, tick] = key.split("=");
    formData.append("changed", key);
    if (!tick) formData.set(name, value);
    else if (value && isPreview) formData.append(name, tick);
  }
}, true);

on("htmx:beforeSend", FORMS, (form, { detail: { elt, xhr } }) => {
  if (elt !== form) return;
  const before = draftOf(form).edits;
  const values = Object.fromEntries(Object.entries(before).map(([key, { value }]) => [key, value]));
  saving.set(form, values);
  changeDraft(form, (edits) => Object.values(edits).forEach((edit) => (edit.sent = edit.value)));
  xhr.addEventListener("loadend", () => {
    if (saving.get(form) !== values) return; // a later Save covers this one
    if (xhr.status >= 200 && xhr.status < 300) markSaved(form);
    else if (xhr.status >= 400 && xhr.status < 500) {
      changeDraft(form, (edits) => Object.keys(values).forEach((key) => key in edits && (edits[key].sent = before[key].sent)));
    }
    if (!form.ariaBusy) redraw(form);
  });
});

// After a lost reply, once the page has found that the Save went through.
document.addEventListener("sent", ({ detail: form }) => form.matches(FORMS) && markSaved(form));

// A drawing made during a Save may be from before it or after it. The Save's end asks for another.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target } = detail;
  if (!target.matches(PREVIEW)) return;
  const busy = `${FORMS}[aria-busy=true]`;
  if (target.closest(busy) || target.querySelector(busy)) detail.shouldSwap = false;
  else if (target.matches("[data-page]") && [403, 404].includes(detail.xhr.status) && !target.querySelector("[aria-busy=true]")) {
    toast("This is no longer there, or no longer yours to see.");
  }
});

on("htmx:afterSwap", PREVIEW, (preview, { target }) => {
  if (target !== preview) return;
  for (const form of allForms()) {
    if (!preview.contains(form) && !form.contains(preview)) continue;
    settle(form);
    show(form);
  }
});

// A tool has opened.
on("htmx:afterSettle", "#tool", (tool, { target }) => {
  const form = target === tool && tool.querySelector(FORMS);
  if (!form) return;
  reviewDrafts();
  open(form);
});

addEventListener("storage", () => allForms().forEach(show));
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  reviewDrafts();
  allForms().forEach(refresh);
});

// Not sooner, since htmx must be ready to redraw what is restored.
document.addEventListener("DOMContentLoaded", () => {
  reviewDrafts();
  allForms().forEach(open);
});

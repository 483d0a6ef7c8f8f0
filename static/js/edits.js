// Forms that edit something (see web/edits.py). Each control holds what the server showed,
// unless the form's draft has a change for it. A change stays there until it is saved or discarded.
import { on, randomId } from "./dom.js";
import { askAfterSave, changeDraft, draftAt, dropDraft, endSave, placeOf, reviewDrafts } from "./drafts.js";
import { clearRefusals } from "./refusals.js";
import { toast } from "./toasts.js";

const FORMS = "form[data-edits]";
const PREVIEW = "[hx-swap=morph]";

/** By form: the values of its latest Save. */
const saving = new WeakMap();
/** By form: the values of a Save from before it opened. They count once the server says that it lacks them. */
const doubted = new WeakMap();
/** By form: the id of what it makes. It is never stored, so no later form can edit what this one made. */
const ids = new WeakMap();

const allForms = () => document.querySelectorAll(FORMS);
const shownBy = (form) => JSON.parse(form.elements.shown.value);
const isTick = (control) => control.type === "checkbox";
const isRadio = (control) => control.type === "radio";
const keyOf = (control) => (isTick(control) ? `${control.name}=${control.value}` : control.name);
const valueOf = (control) => (isTick(control) ? control.checked : control.value);

/** A list with no blank choice shows its first for a blank, which is no change of the person's. */
function shownFor(control, shown) {
  const values = shown[control.name];
  if (isTick(control)) return values.includes(control.value);
  const isListed = !control.options || [...control.options].some(({ value }) => value === "");
  return values[0] || (isListed ? "" : control.options[0]?.value);
}

function editsOf(form) {
  const edits = Object.entries(draftAt(placeOf(form)).edits);
  return Object.fromEntries(edits.filter(([key, { value }]) => doubted.get(form)?.[key] !== value));
}

function controlsOf(form) {
  const shown = shownBy(form);
  return [...form.elements].filter(({ name }) => name in shown).map((control) => [control, shownFor(control, shown)]);
}

/** Going back to what was shown is no change, unless a Save may have replaced that by now. */
function note(form, control) {
  const [key, value, shown] = [keyOf(control), valueOf(control), shownFor(control, shownBy(form))];
  const before = editsOf(form)[key]?.before ?? shown;
  delete doubted.get(form)?.[key];
  changeDraft(placeOf(form), (edits, draft) => {
    edits[key] = { ...edits[key], value, before };
    if (value === shown && !("sent" in edits[key])) delete edits[key];
    draft.reminder = form.querySelector(".unsaved").dataset.reminder;
  });
}

function show(form) {
  const edits = editsOf(form);
  let isShared = false;
  for (const [control, shown] of controlsOf(form)) {
    const { value = shown, before = shown, sent } = edits[keyOf(control)] ?? {};
    isShared ||= control.matches("textarea") && ![before, sent].includes(shown);
    if (isTick(control)) control.checked = value;
    else if (isRadio(control)) control.checked = control.value === value;
    else if (control.value !== value) control.value = value;
    control.toggleAttribute("data-changed", keyOf(control) in edits);
  }
  form.querySelector(".unsaved").hidden = !Object.keys(edits).length;
  form.querySelector(".unsaved > small").hidden = !isShared;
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
  changeDraft(placeOf(form), (edits) => {
    for (const [key, { value, sent = value }] of Object.entries(edits)) {
      if (!shown.has(key) || (value === shown.get(key) && sent === value)) delete edits[key];
    }
  });
}

function begin(form) {
  ids.set(form, randomId());
  doubted.set(form, draftAt(placeOf(form)).save?.values);
  clearDoubt(form);
}

function open(form) {
  begin(form);
  // What was typed before this script arrived, or came back with a refused page.
  for (const [control, shown] of controlsOf(form)) {
    if ((!isRadio(control) || control.checked) && valueOf(control) !== shown) note(form, control);
  }
  settle(form);
  if (Object.keys(editsOf(form)).length) refresh(form);
}

async function clearDoubt(form) {
  if (!doubted.get(form) || !(await askAfterSave(placeOf(form)))) return;
  doubted.delete(form);
  refresh(form);
}

function markSaved(form) {
  const [values, shown] = [saving.get(form) ?? {}, shownBy(form)];
  saving.delete(form);
  endSave(placeOf(form), values);
  for (const [key, value] of Object.entries(values)) {
    const [name, tick] = key.split("=");
    if (name in shown) shown[name] = tick ? shown[name].filter((each) => each !== tick).concat(value ? tick : []) : [value];
  }
  form.elements.shown.value = JSON.stringify(shown);
  allForms().forEach(show); // its tool may have been closed and opened again
}

on("input", FORMS, (form, { target }) => {
  if (!(target.name in shownBy(form))) return;
  note(form, target);
  show(form);
});

on("click", "[data-discard]", ({ form }) => {
  if (!confirm("Discard your unsaved changes?")) return;
  dropDraft(placeOf(form));
  clearRefusals(form);
  refresh(form);
  form.querySelector("[type=submit]").focus();
});

// Early, so that the one-time token is for all that is sent. A preview needs only the changes.
document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, formData } }) => {
  const isPreview = verb === "get" && elt.matches(PREVIEW);
  const form = isPreview ? (elt.closest(FORMS) ?? elt.querySelector(FORMS)) : elt.matches(FORMS) && elt;
  if (!form) return;
  if (isPreview) formData.set("shown", "{}");
  formData.set("draft", ids.get(form) ?? "");
  for (const [key, { value, before, sent }] of Object.entries(editsOf(form))) {
    const [name, tick] = key.split("=");
    if (!isPreview && form.elements[name]?.type === "textarea") {
      // A plain retry sends just what the first try did, or it would be taken for another tap.
      for (const text of [before, sent === value ? undefined : sent]) if (text !== undefined) formData.append(`${name}-before`, text);
    }
    formData.append("changed", key);
    if (!tick) formData.set(name, value);
    else if (value && isPreview) formData.append(name, tick);
  }
}, true);

on("htmx:beforeSend", FORMS, (form, { detail: { elt, xhr, requestConfig } }) => {
  if (elt !== form) return;
  const [place, { token, isRepeat }] = [placeOf(form), requestConfig.ticket];
  const earlier = draftAt(place);
  const values = Object.fromEntries(Object.entries(editsOf(form)).map(([key, { value }]) => [key, value]));
  saving.set(form, values);
  changeDraft(place, (edits, draft) => {
    for (const key in edits) {
      if (key in values) edits[key].sent = values[key];
      else delete edits[key]; // still in doubt, and the person has saved the form without it
    }
    // A token that has gone out with other values has a receipt for those, if any.
    if (isRepeat) draft.save = { token, values, at: Date.now() };
  });
  xhr.addEventListener("loadend", () => {
    if (saving.get(form) !== values) return; // a later Save covers this one
    if (xhr.status >= 200 && xhr.status < 300) markSaved(form);
    else if (xhr.status >= 400 && xhr.status < 500) {
      changeDraft(place, (edits, draft) => {
        for (const key in values) if (key in edits) edits[key].sent = earlier.edits[key].sent;
        draft.save = earlier.save;
      });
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
  allForms().forEach(begin);
  allForms().forEach(refresh);
});
document.addEventListener("reachable", () => allForms().forEach(clearDoubt));

// Not sooner, since htmx must be ready to redraw what is restored.
document.addEventListener("DOMContentLoaded", () => {
  reviewDrafts();
  allForms().forEach(open);
});

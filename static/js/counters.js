// Every tap on a counter counts, however slow the link. The box empties as its number is sent, so the
// next can be typed at once. With no number, − and + step by one, and quick steps go out together.
import { on } from "./dom.js";

/** By form: `{ button, typed, steps }` for each run of taps. The first is the one under way. */
const waiting = new WeakMap();

export const isStep = (control) => Boolean(control?.matches("[data-steps]")) && !control.form.elements.amount.value.trim();

on("submit", "form:has([data-steps])", (form, event) => {
  event.preventDefault();
  event.stopPropagation();
  const [button, box, runs] = [event.submitter, form.elements.amount, waiting.get(form) ?? []];
  const last = runs.slice(1).at(-1);
  if (!isStep(button)) runs.push({ button, typed: box.value });
  else if (last?.steps && last.button === button) last.steps += 1;
  else runs.push({ button, steps: 1 });
  box.value = "";
  waiting.set(form, runs);
  sendNext(form);
}, true);

function sendNext(form) {
  if (form.ariaBusy || !waiting.get(form)?.length) return;
  const [{ button, typed, steps }] = waiting.get(form);
  htmx.ajax("POST", form.getAttribute("hx-post"), { source: button, values: { sign: button.value, amount: typed ?? steps } }).catch(() => {});
}

document.addEventListener("answered", ({ detail: { elt: { form }, isDone } }) => {
  if (!waiting.has(form)) return;
  const { typed = "" } = waiting.get(form).shift();
  if (isDone) return setTimeout(sendNext, 0, form);
  // After a failure the page says that nothing will be sent by itself.
  waiting.delete(form);
  form.elements.amount.value ||= typed;
});

document.addEventListener("went-through", ({ detail: sent }) => {
  for (const { elements } of document.querySelectorAll("form:has([data-steps])")) {
    if (elements.counter.value === sent.get("counter") && elements.amount.value === sent.get("amount")) elements.amount.value = "";
  }
});

// With no number typed, a counter's − and + step by one, and quick taps each count. Those made while
// one is under way go out together after it.
import { on } from "./dom.js";

/** By form: runs of taps on one button, as `{ button, amount }`. */
const waiting = new WeakMap();

export const isStep = (control) => Boolean(control?.matches("[data-steps]")) && !control.form.elements.amount.value.trim();

on("click", "[data-steps]", (button, event) => {
  if (!isStep(button)) return;
  event.preventDefault();
  const runs = waiting.get(button.form) ?? [];
  if (runs.at(-1)?.button === button) runs.at(-1).amount += 1;
  else runs.push({ button, amount: 1 });
  waiting.set(button.form, runs);
  sendNext(button.form);
});

function sendNext(form) {
  if (form.ariaBusy || !waiting.get(form)?.length) return;
  const { button, amount } = waiting.get(form).shift();
  htmx.ajax("POST", form.getAttribute("hx-post"), { source: button, values: { sign: button.value, amount } }).catch(() => {});
}

document.addEventListener("answered", ({ detail: { elt, isDone } }) => {
  if (!waiting.has(elt.form)) return;
  // After a failure the page says that nothing will be sent by itself.
  if (isDone) setTimeout(sendNext, 0, elt.form);
  else waiting.delete(elt.form);
});

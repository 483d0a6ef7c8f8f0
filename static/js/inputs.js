// Steppers, the Enter key, and buttons that copy.
import { on, sayChanged } from "./dom.js";
import { toast } from "./toasts.js";

function step(input, by) {
  const { min, max } = input.dataset;
  const now = Number.parseInt((input.value || input.dataset.start || "").replace(/[‐-―−]/, "-").replace(/\s/g, ""), 10) || 0;
  input.value = Math.min(Number(max), Math.max(Number(min), now + by));
  sayChanged(input);
}

on("click", "[data-step]", (button) => step(button.parentElement.querySelector("input"), Number(button.dataset.step)));

on("keydown", ".stepper input", (input, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || event.isComposing) return;
  event.preventDefault();
  step(input, by);
});

// What is typed replaces the number. Left to WebKit, the click would then place a caret.
on("focusin", ".stepper input", (input) => input.select());
on("mousedown", ".stepper input", (input, event) => {
  if (input === document.activeElement) return;
  event.preventDefault();
  input.focus();
});

// They look like buttons, so Enter chooses one. It would otherwise roll without it.
on("keydown", "#roll-panel :is([type=checkbox], [type=radio])", (tick, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  tick.click();
}, true);

// Where Enter would act before the rest of the form is reached, it moves on instead.
on("keydown", "[hx-post] input", (input, event) => {
  const { form } = input;
  if (event.key !== "Enter" || event.isComposing || !form || event.defaultPrevented || input.matches("[type=search]")) return;
  const stops = [...form.elements].filter((control) => control.tabIndex >= 0 && control.getClientRects().length);
  const later = stops.slice(stops.indexOf(input) + 1).filter(({ name, tagName }) => name !== input.name && tagName !== "FIELDSET");
  if (!input.closest("[data-no-enter], form details, .fold") && !later.some((control) => control.matches("input[name=audience]"))) return;
  event.preventDefault();
  // Never onto a button, which the next Enter would press.
  const next = later.find((control) => control.matches("input:not([type=radio]), :checked, select"));
  next?.focus();
});

on("click", "[data-copy]", (button) => {
  button.parentElement.querySelector("input").select();
  // Unlike `navigator.clipboard`, this also works over plain HTTP on a home network.
  if (document.execCommand("copy")) toast("Copied.", "good");
  else toast("The link is selected: copy it from there.");
});

// After a whole page comes back refused, start at the first field that is wrong.
document.querySelector("[aria-invalid=true]")?.focus();

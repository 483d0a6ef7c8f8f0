// Typing goes to the line under the feed. So shortcuts take Alt: a stray word must never roll.
import { prefers } from "./preferences.js";
import { isField } from "./typing.js";

const find = (selector) => [...document.querySelectorAll(selector)].find((element) => element.getClientRects().length);
let last = {};

document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
  const roller = elt.dataset.roller ?? elt.dataset.again;
  if (roller) last = { roller, pick: requestConfig.formData.get("pick") };
});

function actionFor(key) {
  if (key === "w") return () => firstWaiting()?.focus();
  if (key === "a") return rollAgain;
  const button =
    find(`[data-shortcut="${key}"]:not(.queue *)`) ??
    find(".queue form.wants-tap")?.querySelector(`[data-shortcut="${key}"]`) ??
    (/^[1-6]$/.test(key) ? find(`#controls .abilities > :nth-child(${key})`) : null);
  return button && !button.closest("[inert]") && (() => press(button));
}

const firstWaiting = () =>
  find(".wants-tap:not(.unhurried) .primary") ?? find(".wants-tap .primary") ?? find(".wants-tap button:enabled");

function rollAgain() {
  const form = find(`#controls [data-roller="${last.roller}"]`);
  const again = `[data-again="${last.roller}"]`;
  if (!form) return document.querySelector(`button${again}, ${again}.usual > button`)?.click();
  // A new pick drops the target, so going back to the old one shows it first.
  if (form.elements.pick.value === last.pick) press(form.querySelector("[data-shortcut=r]"));
  else form.querySelector(`[data-pick="${last.pick}"]`)?.click();
}

function press(button) {
  // Out of the form's fields, so that what is typed next is chat.
  if (button.form?.contains(document.activeElement)) button.focus();
  button.click();
}

/** With Alt, a Mac reports the sign that the key would type. In a field, it should type it. */
function letterOf({ key, code }, isInField) {
  if (code.startsWith("Numpad")) return undefined; // on Windows, these spell a character
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  return isInField ? undefined : code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
}

document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || event.metaKey || event.repeat || prefers("no-shortcuts")) return;
  const letter = letterOf(event, isField(event.target));
  const act = letter && actionFor(letter);
  if (!act) return;
  event.preventDefault();
  act();
});

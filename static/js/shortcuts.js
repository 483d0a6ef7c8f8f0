// Typing goes to the line under the feed. So shortcuts take Alt: a stray word must never roll.
import { prefers } from "./preferences.js";
import { isField } from "./typing.js";

const find = (selector) => [...document.querySelectorAll(selector)].find((element) => element.getClientRects().length);
let lastRolled;

document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
  if (requestConfig.verb === "post") lastRolled = elt.dataset.roller ?? elt.dataset.again ?? lastRolled;
});

function actionFor(key) {
  if (key === "w") return goToWaiting;
  if (key === "a") return rollAgain;
  const button =
    find(`[data-shortcut="${key}"]:not(.queue *)`) ??
    (key === "r" ? find("#again") : null) ??
    find(".queue form.wants-tap")?.querySelector(`[data-shortcut="${key}"]`) ??
    (/^[1-6]$/.test(key) ? document.querySelector(`#controls .abilities > :nth-child(${key})`) : null);
  return button && !button.closest("[inert]") && (() => press(button));
}

function goToWaiting() {
  const card = find(".wants-tap:has(> .opens[aria-expanded=true])") ?? find(".wants-tap:not(.unhurried)") ?? find(".wants-tap");
  card?.querySelector(".opens[aria-expanded=false]")?.click();
  (card?.querySelector(".primary") ?? card?.querySelector("button:enabled:not(.opens, .jargon)"))?.focus();
}

/** What one tap cannot roll again, it opens. */
function rollAgain() {
  const again = `[data-again="${lastRolled}"]`;
  const ofPlayer = find("#controls #again") ?? document.querySelector("#controls [data-last]");
  (ofPlayer ?? document.querySelector(`.desk ~ * button[hx-post]${again}, ${again}.usual > button, ${again} > [data-usual]`))?.click();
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

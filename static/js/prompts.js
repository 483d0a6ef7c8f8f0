// What waits on this person. One prompt is open at a time, and each of the others is a line.
import { byId, on, tell } from "./dom.js";

let open = "";
/** Those put off until later. */
const aside = new Set();

const cards = () => [...document.querySelectorAll("#panel-prompts .prompt:has(> .opens)")];
const openerOf = (card) => card.querySelector(".opens");
const isPressing = (card) => card.matches(".wants-tap:not(.unhurried)") && !aside.has(markOf(card));

/** It changes when the prompt asks something new. */
function markOf(card) {
  const terms = [...card.querySelectorAll("[type=hidden]")].map(({ value }) => value);
  return [card.id, card.dataset.newest, card.matches(".wants-tap"), ...terms].join();
}

/**
 * One stays open until it is answered, and none takes the place of a panel.
 * Returns whose it is, if one has just opened by itself.
 */
export function drawPrompts({ isPanelOpen }) {
  const candidates = isPanelOpen ? [] : cards();
  const kept = candidates.find((card) => markOf(card) === open);
  const shown = kept ?? candidates.find(isPressing);
  open = shown ? markOf(shown) : "";
  for (const card of cards()) openerOf(card).ariaExpanded = String(card === shown);
  byId("later")?.toggleAttribute("hidden", !shown);
  return shown && !kept ? openerOf(shown).dataset.of : undefined;
}

on("click", ".prompt .opens", (button) => {
  open = markOf(button.closest(".prompt"));
  tell("prompt-chosen", button.dataset.of);
});

on("click", "#later", () => {
  aside.add(open);
  open = "";
  tell("prompt-chosen");
});

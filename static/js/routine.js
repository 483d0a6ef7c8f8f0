// Routine notices that follow one another show as the last of them, with a button for the rest.
// It is worked out from the entries on the page alone, however they got there, so it can count
// nothing that this reader was not sent.
import { byId, entries, on } from "./dom.js";

const isRoutine = (entry) => entry?.hasAttribute("data-routine");
const isUnfolded = (entry) => entry.hasAttribute("data-unfolded");

export const gatherRoutine = () => runs().forEach(draw);

function runs() {
  const found = [];
  let before;
  for (const entry of entries) {
    if (isRoutine(entry) && isRoutine(before)) found.at(-1).push(entry);
    else if (isRoutine(entry)) found.push([entry]);
    before = entry;
  }
  return found;
}

function draw(run) {
  const [last, more, isOpen] = [run.at(-1), run.length - 1, run.some(isUnfolded)];
  const [button = newButton(), ...spare] = run.flatMap((entry) => [...entry.querySelectorAll(".gathered")]);
  for (const each of more ? spare : [button]) each.remove();
  for (const entry of run) entry.hidden = !isOpen && entry !== last;
  if (!more) return;
  const mayGoOn = run[0] === entries[0] && !byId("earlier").hidden;
  const label = isOpen ? "Fewer" : `${more}${mayGoOn ? "+" : ""} more`;
  if (button.textContent !== label) button.textContent = label;
  button.ariaExpanded = String(isOpen);
  if (button.parentElement === last) return;
  const hadFocus = button === document.activeElement;
  last.querySelector("time").before(button);
  if (hadFocus) button.focus({ preventScroll: true });
}

const newButton = () => Object.assign(document.createElement("button"), { type: "button", className: "quiet small gathered" });

on("click", ".gathered", (button) => {
  const opens = button.ariaExpanded !== "true";
  const top = button.getBoundingClientRect().top;
  for (const entry of runs().find((run) => run.includes(button.parentElement))) entry.toggleAttribute("data-unfolded", opens);
  gatherRoutine();
  byId("scroller").scrollTop += button.getBoundingClientRect().top - top; // it stays under the finger
});

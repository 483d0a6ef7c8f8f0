// The line under the feed. It empties as it is sent, so the next can be typed at once; lines go out
// in order, and one that fails is given back. A draft is kept, and the up arrow recalls.
import { byId, on } from "./dom.js";
import { speaker } from "./roller.js";
import { seat } from "./seat.js";

const MOST_RECALLED = 50;
const ONE_LINE_PX = 50;
const store = `lines:${seat}`;
const lines = JSON.parse(sessionStorage.getItem(store) ?? "[]");
let at = lines.length;
let draft = "";
const waiting = [];

const field = byId("line")?.elements.text;
if (field) {
  // An Enter that came before this script has left a line break.
  field.value = field.value.replace(/\n+$/, "") || (sessionStorage.getItem(`${store}draft`) ?? "");
  JSON.parse(sessionStorage.getItem(`${store}unsent`) ?? "[]").forEach(giveBack);
  if (field.value) restoreVoice(JSON.parse(sessionStorage.getItem(`${store}voice`)));
  // Not only on leaving, of which a phone gives no warning.
  for (const type of ["input", "answered", "went-through"]) addEventListener(type, () => setTimeout(keep), true);
  addEventListener("pagehide", keep);
  for (const type of ["input", "keydown", "click", "submit", "answered", "went-through"]) addEventListener(type, () => setTimeout(fit), true);
  fit();
}
// On every page, since the tab keeps them after leaving the room.
document.addEventListener("seat-lost", () => ["", "draft", "unsent", "voice"].forEach((part) => sessionStorage.removeItem(store + part)));

/** The line that is under way too. After a reload its token tells whether it arrived. */
function keep() {
  if (!field.isConnected) return;
  const unsent = [...byId("unsent").children].map(({ value }) => value).concat(waiting.map(({ text }) => text));
  sessionStorage.setItem(`${store}draft`, field.value);
  sessionStorage.setItem(`${store}unsent`, JSON.stringify(unsent));
  const { value, text } = byId("voice").selectedOptions[0] ?? {};
  sessionStorage.setItem(`${store}voice`, JSON.stringify({ value, text }));
}

/** One who has gone stays chosen, as after a redraw, so that the line is refused rather than said by another. */
function restoreVoice(kept) {
  if (!kept?.value) return;
  const voices = byId("voice");
  if (![...voices.options].some(({ value }) => value === kept.value)) voices.appendChild(new Option(kept.text, kept.value)).dataset.gone = "";
  voices.value = kept.value;
}

on("submit", "#line", (form, event) => {
  event.preventDefault();
  event.stopPropagation();
  const text = field.value;
  if (!text.trim()) return;
  if (text !== lines.at(-1)) lines.push(text);
  lines.splice(0, lines.length - MOST_RECALLED);
  sessionStorage.setItem(store, JSON.stringify(lines));
  at = lines.length;
  field.value = "";
  waiting.push({ text, ...speaker(), ...voice() });
  keep();
  sendNext();
}, true);

/** The GM may speak and roll as an NPC, and a player under their own name. */
function voice() {
  const { value } = byId("voice");
  return value ? { character: value === "self" ? "" : value } : {};
}

/** The field grows with its lines. */
function fit() {
  if (!field.value && !field.style.height) return;
  const box = field.parentElement;
  box.style.minHeight = `${box.offsetHeight}px`; // while it is measured, or the feed would scroll
  field.style.height = "";
  if (field.value) field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
  box.style.minHeight = "";
}

function sendNext() {
  if (!waiting.length || field.form.hasAttribute("aria-busy")) return;
  htmx.ajax("POST", field.form.getAttribute("hx-post"), { source: field.form, values: waiting[0] }).catch(() => {});
}

document.addEventListener("answered", ({ detail: { elt, isDone } }) => {
  if (!field?.isConnected) return;
  setTimeout(sendNext); // the form may have been busy with a button, which has since left the page
  const isLine = elt === field.form;
  field.form.toggleAttribute("data-moved-on", isLine && !isDone && Boolean(field.value));
  if (isLine && isDone) waiting.shift();
  else if (isLine) waiting.splice(0).forEach(({ text }) => giveBack(text));
});

/** Into the field or, if the next line is already there, onto a button above it. */
function giveBack(text) {
  if (!field.value) return void (field.value = text);
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", value: text });
  button.append("Not sent: ", Object.assign(document.createElement("bdi"), { textContent: text }));
  byId("unsent").append(button);
}

on("click", "#unsent button", (button) => {
  const typed = field.value;
  field.value = button.value;
  button.remove();
  if (typed.trim()) giveBack(typed);
  field.focus();
});

document.addEventListener("went-through", ({ detail: sent }) => {
  if (!field?.isConnected) return;
  const text = sent.get("text");
  const button = [...byId("unsent").children].find(({ value }) => value === text);
  if (button) button.remove();
  else if (field.value === text) field.value = "";
});

on("keydown", "#line [name=text]", (input, event) => {
  if (event.isComposing || event.keyCode === 229) return; // Safari tells of an input method only so
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    return input.form.requestSubmit();
  }
  // Among several lines, the arrows first move to the text's edge.
  const isInside = input.scrollHeight > ONE_LINE_PX && input.value !== lines[at];
  const isAtEdge = input.selectionStart === (event.key === "ArrowUp" ? 0 : input.value.length);
  const to = at + { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if ((isInside && !isAtEdge) || !(to >= 0 && to <= lines.length)) return;
  event.preventDefault();
  if (at === lines.length) draft = input.value;
  at = to;
  input.value = lines[at] ?? draft;
});

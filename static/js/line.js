// The line under the feed: a draft is kept, and the up arrow recalls.
import { byId, on } from "./dom.js";

const MOST_RECALLED = 50;
const store = `lines:${document.body.dataset.campaign}`;
const lines = JSON.parse(sessionStorage.getItem(store) ?? "[]");
let at = lines.length;
let draft = "";

const field = byId("line")?.elements.text;
if (field) {
  field.value ||= sessionStorage.getItem(`${store}draft`) ?? "";
  addEventListener("pagehide", () => sessionStorage.setItem(`${store}draft`, field.form.ariaBusy ? "" : field.value));
}

on("submit", "#line", ({ elements: { text } }) => {
  if (text.value.trim() && text.value !== lines.at(-1)) lines.push(text.value);
  lines.splice(0, lines.length - MOST_RECALLED);
  sessionStorage.setItem(store, JSON.stringify(lines));
  at = lines.length;
}, true);

on("keydown", "#line [name=text]", (input, event) => {
  const to = at + { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!(to >= 0 && to <= lines.length)) return;
  event.preventDefault();
  if (at === lines.length) draft = input.value;
  at = to;
  input.value = lines[at] ?? draft;
});

// Where keys go that are typed outside any field: to the open tool, or else to the line under the
// feed. What was meant for a tool, such as damage or a secret note, must never become chat.
import { byId, sayChanged } from "./dom.js";
import { prefers } from "./preferences.js";

const TEXT = "textarea, input:not([type=radio], [type=checkbox], [type=hidden], [type=file], [readonly])";
const tool = byId("tool");

/** While a tool is on its way: what has been typed since it was asked for. */
let awaited = null;

export const isField = (element) => element.matches("select, textarea, input:not([type=radio], [type=checkbox])");
/** What is typed takes the place of a number, which is only a default, and adds to a text. */
const isNumber = (field) => field?.inputMode === "numeric";
const toolsField = () => [...tool.querySelectorAll(TEXT)].find((field) => field.checkVisibility() && !field.closest(".roller"));

document.addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (isCommand || isField(event.target) || prefers("no-shortcuts")) return;
  const isSign = /^\S$/u.test(event.key);
  if (awaited && (isSign || awaited.typed)) {
    event.preventDefault();
    if (awaited.isEntered) return;
    if (event.key === "Enter") awaited.isEntered = true;
    else if (event.key === "Backspace") awaited.typed = awaited.typed.slice(0, -1);
    else if (/^.$/u.test(event.key)) awaited.typed += event.key;
  } else if (isSign && !event.repeat && !document.querySelector(":popover-open")) {
    // Beside a roll form, as for players, typing is chat.
    const isForTool = tool.contains(event.target) && !tool.querySelector(".roller");
    const field = isForTool ? toolsField() : byId("line")?.elements.text;
    field?.focus();
    if (isNumber(field)) field.select();
  }
});

document.addEventListener("htmx:beforeSend", ({ detail: { target, xhr } }) => {
  if (target !== tool) return;
  const mine = (awaited = { typed: "" });
  xhr.addEventListener("loadend", () => awaited === mine && handOver());
});

function handOver() {
  const [{ typed, isEntered }, field] = [awaited, toolsField()];
  awaited = null;
  if (!typed || !field) return;
  field.focus();
  field.value = isNumber(field) ? typed : field.value + typed;
  sayChanged(field);
  // As Enter would have done, had the tool been there.
  if (isEntered && field.matches("input")) field.form?.requestSubmit(field.form.querySelector("button:not([type=button])"));
}

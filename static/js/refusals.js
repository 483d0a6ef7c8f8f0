// Puts each of the server's messages beside its field. What was typed is never touched.
import { on } from "./dom.js";
import { unfoldTo } from "./folds.js";
import { toast } from "./toasts.js";

export function showRefusals(form, messages) {
  const elsewhere = [];
  for (const message of messages.reverse()) {
    const name = CSS.escape(message.dataset.field);
    const field = form.querySelector(`.field [name="${name}"]:not([type=hidden], [data-off] *)`);
    if (field && !form.matches("[data-moved-on]") && bringOut(field)) showBeside(field, message);
    else elsewhere.unshift(message.firstChild.textContent); // its words, not its buttons
  }
  if (elsewhere.length) toast(elsewhere.join(" "));
}

export function clearRefusals(root) {
  for (const message of root.querySelectorAll("[data-refusal]")) {
    for (const field of message.parentElement.querySelectorAll("[aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-errormessage");
    }
    message.remove();
  }
}

/** Whether it can now be seen. Its form may have been put away meanwhile. */
function bringOut(field) {
  unfoldTo(field);
  return field.closest(".field").getClientRects().length > 0;
}

function showBeside(field, message) {
  message.toggleAttribute("data-refusal", true);
  message.id = `refusal-${field.id || field.name}`;
  field.closest(".field").append(message);
  htmx.process(message);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", message.id);
  field.focus();
  if (message.dataset.position) pointAt(field, message);
  message.scrollIntoView({ block: "nearest" });
}

/** The position counts characters of the line as the server read it, with single spaces. */
function pointAt(field, message) {
  const text = [...field.value.trim().replace(/\s+/g, " ")];
  const at = Number(message.dataset.position);
  const sample = message.appendChild(document.createElement("samp"));
  const mark = Object.assign(document.createElement("mark"), { textContent: text[at] ?? " " });
  sample.append(text.slice(Math.max(0, at - 30), at).join(""), mark, text.slice(at + 1, at + 30).join(""));
}

on("input", ".field", clearRefusals);

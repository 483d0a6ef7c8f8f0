// A held-back line stays in its field, to be mended, until one of its buttons has sent it.
import { on } from "./dom.js";

on("htmx:beforeSend", "#line .error button", (button, { detail: { xhr } }) => {
  const { text } = button.form.elements;
  const held = text.value;
  xhr.addEventListener("load", () => {
    if (xhr.status < 300 && text.value === held) text.value = "";
  });
});

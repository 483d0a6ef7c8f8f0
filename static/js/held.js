// A held-back line stays in its field, to be mended, until one of its buttons has sent it.
import { on } from "./dom.js";

on("htmx:beforeSend", "#line .error button", (button, { detail: { xhr } }) => {
  const { text } = button.form.elements;
  const held = button.closest(".error").querySelector("[hx-vals*=as_chat]");
  const lettersOf = (line) => line.normalize().replace(/[\s\p{Cf}]/gu, "");
  const letters = lettersOf(JSON.parse(held.getAttribute("hx-vals")).text);
  xhr.addEventListener("load", () => {
    if (xhr.status < 300 && lettersOf(text.value) === letters) text.value = "";
  });
});

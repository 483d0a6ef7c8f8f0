// What Options sets belongs to the device, so it lives in the device's storage.
import { on } from "./dom.js";

const AT_FIRST = { sound: "on" };
const stored = (name) => localStorage.getItem(name) ?? AT_FIRST[name] ?? "";

export const prefers = (name) => Boolean(stored(name));

export function prefer(name, value) {
  localStorage.setItem(name, value);
  showAll();
}

/** An option that needs something of the browser is hidden until its script has found that. */
export function offer(name, isOffered) {
  document.querySelector(`label:has([data-preference][name=${name}])`)?.toggleAttribute("hidden", !isOffered);
}

function showAll() {
  for (const input of document.querySelectorAll("[data-preference]")) input.checked = stored(input.name) === input.value;
  document.documentElement.dataset.theme = stored("theme");
}

on("change", "[data-preference]", ({ name, value, checked }) => prefer(name, checked ? value : ""));
addEventListener("storage", showAll); // from another tab
showAll();

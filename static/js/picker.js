// Searching the full list of what there is to roll.
import { byId, on } from "./dom.js";

function filter(search) {
  const wanted = search.value.trim().toLowerCase();
  for (const choice of byId(search.dataset.filters).children) {
    choice.toggleAttribute("data-off", !choice.textContent.toLowerCase().includes(wanted));
  }
}

on("input", "[data-filters]", filter);

on("keydown", "[data-filters]", (search, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId(search.dataset.filters).querySelector(":scope > :not([data-off])")?.click();
});

on("toggle", ".picker", (picker, { newState }) => {
  const search = picker.querySelector("[data-filters]");
  if (newState === "closed") search.value = "";
  else if (matchMedia("(pointer: fine)").matches) search.focus(); // a phone's keyboard would hide the list
  filter(search);
}, true);

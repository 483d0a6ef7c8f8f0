// A word that explains itself when tapped, in the <template> that follows its button. What it opens is
// a copy, so no redraw can change what the buttons there are about.
import { byId, on } from "./dom.js";

on("click", "[popovertarget=explanation]:has(+ template)", (button) => {
  const words = byId("explanation").firstElementChild;
  words.replaceChildren(button.nextElementSibling.content.cloneNode(true));
  htmx.process(words);
});

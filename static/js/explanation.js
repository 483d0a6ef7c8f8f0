// A word that explains itself when tapped: in the <template> that follows its button, or in the page's
// own for that word. What it opens is a copy, so no redraw can change what the buttons there are about.
import { byId, on } from "./dom.js";

on("click", "[popovertarget=explanation]:has(+ template), .jargon", (button) => {
  const words = byId("explanation").firstElementChild;
  const source = button.matches(".jargon") ? document.querySelector(`[data-means="${button.textContent}"]`) : button.nextElementSibling;
  words.replaceChildren(source.content.cloneNode(true));
  htmx.process(words);
});

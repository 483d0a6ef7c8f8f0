// Folds. Most are <details>; one whose button stands apart from it is a `.fold`, and the style
// sheet shows that while the button is expanded.
import { byId, on } from "./dom.js";

/** Opens every fold around an element. */
export function unfoldTo(element) {
  for (let fold = element; (fold = fold.parentElement.closest("details, .fold")); ) {
    if (fold.matches("details")) fold.open = true;
    else document.querySelector(`[aria-controls="${fold.id}"][aria-expanded=false]`)?.click();
  }
}

// At the foot of a phone's drawer, a fold would open out of sight.
on("toggle", "#vitals > details[open]", (fold) => fold.scrollIntoView({ block: "nearest" }), true);

on("click", "[aria-controls][aria-expanded]:not(.roller *)", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  if (button.ariaExpanded === "false") return;
  const fold = byId(button.getAttribute("aria-controls"));
  fold.focus({ preventScroll: true }); // it comes before its button, where Tab would not find it
  fold.scrollIntoView({ block: "nearest" });
});

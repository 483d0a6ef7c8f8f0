// Showing whose turn it is, outside the strip that says so.
import { byId } from "./dom.js";

const currentRow = () => byId("panel-order")?.querySelector("[aria-current]");
let shown;

/** A long order scrolls, so the row comes into view as the turn moves. */
function follow() {
  const row = currentRow();
  if (row !== shown) row?.scrollIntoView({ block: "nearest" });
  shown = row;
}

document.addEventListener("frame-applied", follow);
follow();

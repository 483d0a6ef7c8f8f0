// A long order scrolls, so the row whose turn it is comes into view as the turn moves.
import { byId } from "./dom.js";

const currentRow = () => byId("panel-order")?.querySelector("[aria-current]");
let shown;

function follow() {
  const row = currentRow();
  if (row !== shown) row?.scrollIntoView({ block: "nearest" });
  shown = row;
}

document.addEventListener("frame-applied", follow);
follow();

// A picture over the whole screen. A tap enlarges it around that spot, and another fits it again.
import { on } from "./dom.js";

const ZOOM = 2.5; // as in pictures.css

on("click", "[data-zooms]", (button) => {
  const dialog = Object.assign(document.createElement("dialog"), { className: "zoom", ariaLabel: "Picture" });
  const close = Object.assign(document.createElement("button"), { textContent: "✕", ariaLabel: "Close", onclick: () => dialog.close() });
  const frame = Object.assign(document.createElement("button"), { className: "zoom-frame", ariaPressed: "false" });
  frame.append(button.querySelector("img").cloneNode());
  frame.onclick = ({ clientX, clientY }) => {
    frame.ariaPressed = String(frame.ariaPressed !== "true");
    dialog.scrollTo(clientX * (ZOOM - 1), clientY * (ZOOM - 1));
  };
  dialog.append(frame, close);
  dialog.onkeydown = (event) => event.stopPropagation(); // Escape would close the drawer too
  // It goes with what it came from, such as a handout that is taken back.
  const source = new MutationObserver(() => button.isConnected || dialog.close());
  source.observe(document.body, { childList: true, subtree: true });
  dialog.onclose = () => {
    source.disconnect();
    dialog.remove();
  };
  document.body.appendChild(dialog).showModal();
});

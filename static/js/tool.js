// The drawer that tools open in. It is not modal: the feed stays live beside it.
import { byId, on } from "./dom.js";

const tool = byId("tool");
let opener;
/** While it is open, Android's Back closes it and does not leave the room. */
let back;

function close() {
  const hadFocus = tool.contains(document.activeElement);
  back?.destroy();
  tool.hidden = true;
  tool.replaceChildren();
  if (!hadFocus) return;
  opener?.focus();
  if (document.activeElement !== opener) document.querySelector(".room-controls")?.focus();
}

// Of two tools asked for in a row, the later opens, whichever answer comes last.
let asked;
document.addEventListener("htmx:beforeSend", ({ detail }) => detail.target === tool && (asked = detail.xhr));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === tool && detail.xhr !== asked) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== tool) return;
  if (!tool.contains(detail.requestConfig.elt)) opener = detail.requestConfig.elt;
  for (const popover of document.querySelectorAll(":popover-open")) popover.hidePopover();
  for (const menu of document.querySelectorAll(".overrule[open]")) menu.open = false;
  if (tool.hidden && window.CloseWatcher) back = Object.assign(new CloseWatcher(), { onclose: close });
  tool.hidden = false;
  tool.querySelector("h2").focus();
});

on("click", "[data-close-tool]", close);
document.addEventListener("sent", ({ detail: form }) => form.matches("#tool [data-closes-tool]") && form.isConnected && close());
// A menu stays until its answer comes, so that a tap that failed can be tried again.
document.addEventListener("sent", () => document.querySelector("[data-closes-when-sent]:popover-open")?.hidePopover());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || document.querySelector(":popover-open")) return;
  asked = null; // one that is on its way stays shut
  if (tool.hidden) return;
  event.preventDefault(); // or the panel behind it would close too
  close();
});
// A player's drawer lies over the side column, so moving the focus there puts it away.
on("focusin", "#side", () => tool.hidden || tool.closest(".desk") || close());

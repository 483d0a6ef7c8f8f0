// Fits the room to what can be seen of the screen, with the newest card and what waits in view.
import { byId, on } from "./dom.js";

const SHORT_PX = 480;
const AFTER_TAP_MS = 300;
const TEXT = "input:not([type=radio], [type=checkbox])";

const root = document.documentElement;
const feed = byId("feed");

/** An iPhone's keyboard covers the page rather than resizing it. Pinching is left alone. */
function fitRoom() {
  const { height, scale } = visualViewport;
  if (Math.abs(scale - 1) > 0.01) return;
  root.style.setProperty("--screen", `${height}px`);
  root.toggleAttribute("data-short", height <= SHORT_PX);
  scrollTo(0, 0);
  if (document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
}

/** The style sheet clears the way for the part being typed in. */
function noteTyping() {
  const part = document.activeElement.matches(TEXT) && document.activeElement.closest("[data-part]");
  if (part) root.dataset.typing = part.dataset.part;
  else delete root.dataset.typing;
}

function makeRoom() {
  feed.closest(".room-feed").style.setProperty("--newest", `${feed.lastElementChild?.offsetHeight ?? 0}px`);
  for (const list of document.querySelectorAll("#panel-prompts, .queue")) {
    const { top, bottom } = list.getBoundingClientRect();
    const cards = [...list.querySelectorAll(".wants-tap")];
    const isInView = (card) => {
      const box = card.getBoundingClientRect();
      return Math.min(box.bottom, bottom) - Math.max(box.top, top) >= Math.min(box.height, bottom - top) - 2;
    };
    // Never while someone is at work there.
    if (!list.contains(document.activeElement) && !cards.some(isInView)) cards[0]?.scrollIntoView({ block: "nearest" });
  }
}

if (feed) {
  fitRoom();
  makeRoom();
  visualViewport.addEventListener("resize", fitRoom);
  on("focusin", TEXT, noteTyping);
  // Not at once: the tap that left the field would then land on something else.
  on("focusout", TEXT, () => setTimeout(noteTyping, AFTER_TAP_MS));
  document.addEventListener("frame-applied", makeRoom);
}

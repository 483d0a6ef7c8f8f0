// Fits the room to what can be seen of the screen, with the newest card and what waits in view.
import { byId } from "./dom.js";

const SHORT_PX = 480;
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
  document.addEventListener("frame-applied", makeRoom);
}

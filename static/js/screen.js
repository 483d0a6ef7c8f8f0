// Fits the room to what can be seen of the screen, with the newest card and what waits in view.
import { byId, entries, on } from "./dom.js";

const SHORT_PX = 480;
const AFTER_TAP_MS = 300;
const LISTS = ".queue";
const TEXT = "#line textarea, input:not([type=radio], [type=checkbox])";

const root = document.documentElement;
const feed = byId("feed");
const lists = document.querySelectorAll(LISTS);

/** An iPhone's keyboard covers the page rather than resizing it. Pinching is left alone. */
function fitRoom() {
  const { height, scale } = visualViewport;
  if (Math.abs(scale - 1) > 0.01) return;
  root.style.setProperty("--screen", `${height}px`);
  root.toggleAttribute("data-short", height <= SHORT_PX);
  scrollTo(0, 0);
  if (document.activeElement.matches("input, #line textarea")) document.activeElement.scrollIntoView({ block: "nearest" });
}

/** The style sheet clears the way for the part being typed in. */
function noteTyping() {
  const part = document.activeElement.matches(TEXT) && document.activeElement.closest("[data-part]");
  if (part) root.dataset.typing = part.dataset.part;
  else delete root.dataset.typing;
}

function makeRoom() {
  const newest = [...entries].findLast((entry) => entry.offsetHeight);
  feed.closest(".room-feed").style.setProperty("--newest", `${newest?.offsetHeight ?? 0}px`);
  for (const list of lists) {
    const cards = [...list.querySelectorAll(".wants-tap")];
    // Never while someone is at work there.
    if (!list.contains(document.activeElement) && !cards.some(isInView)) bringIntoView(cards[0]);
  }
}

function isInView(card) {
  const [box, list] = [card, card.closest(LISTS)].map((element) => element.getBoundingClientRect());
  const overlap = (from, to) => Math.min(box[to], list[to]) - Math.max(box[from], list[from]);
  const fits = (from, to) => overlap(from, to) >= Math.min(box[to] - box[from], list[to] - list[from]) - 2;
  return fits("top", "bottom") && fits("left", "right");
}

const bringIntoView = (card) => card?.scrollIntoView({ block: "nearest", inline: "start" });

/** The count in the bar leads to the room. In the room, it leads from one card to the next. */
function showNextCard(badge, event) {
  event.preventDefault();
  const cards = [...document.querySelectorAll(".wants-tap")];
  const isShown = (card) => (card.closest(LISTS) ? isInView(card) : card.querySelector(".opens[aria-expanded=true]"));
  const next = cards[(cards.findLastIndex(isShown) + 1) % cards.length];
  next?.querySelector(".opens")?.click();
  bringIntoView(next);
}

if (feed) {
  fitRoom();
  makeRoom();
  visualViewport.addEventListener("resize", fitRoom);
  on("click", ".badge", showNextCard);
  on("focusin", TEXT, noteTyping);
  // Not at once: the tap that left the field would then land on something else.
  on("focusout", TEXT, () => setTimeout(noteTyping, AFTER_TAP_MS));
  document.addEventListener("frame-applied", makeRoom);
}

// The feed: each entry once and in order, a bounded number of them, and no stolen scrolling.
import { byId, entries, on, parse, showTimes } from "./dom.js";
import { packFar } from "./far.js";
import { gatherRoutine } from "./routine.js";
import { request } from "./seat.js";
import { sayAloud, toast } from "./toasts.js";

const MOST_ENTRIES = 300;
const MOST_WHILE_READING = 1000;
const MOST_ANNOUNCED = 3;

const feed = byId("feed");
const newRolls = byId("new-rolls");
const scroller = byId("scroller");
const menus = feed?.getElementsByTagName("details");
let isFollowing = true;

const keyOf = (entry) => entry?.id.slice("e-".length) ?? "";

export function addEntries(elements) {
  if (!feed) return;
  if (elements.length) packFar(feed);
  const added = [];
  for (const element of elements) {
    if (element.hasAttribute("data-amended")) amend(element.firstElementChild);
    else if (element.matches(".blank") && !byId(element.id)) feed.append(element); // it only keeps our place
    else if (!byId(element.id)) added.push(adopt(feed.appendChild(element)));
  }
  gatherRoutine();
  placeWhispers();
  for (const entry of added) {
    entry.toggleAttribute("data-fresh", true);
    setTimeout(() => entry.removeAttribute("data-fresh"), 400);
  }
  announce(added);
  // An open menu is about to be tapped, so it stays where it is.
  if (isFollowing && ![...menus].some(({ open }) => open)) {
    trimTo(MOST_ENTRIES);
    showLatest();
  } else if (added.length) {
    newRolls.hidden = false;
    if (entries.length > MOST_WHILE_READING) keepingPlace(() => trimTo(MOST_WHILE_READING));
  }
}

/** A whisper shows once: above the line while it waits, and then here. */
function placeWhispers() {
  for (const entry of feed.getElementsByClassName("whisper")) entry.hidden = Boolean(byId(`whispered-${keyOf(entry)}`));
}

/** A voided or corrected card is redrawn. A revealed one goes where it was rolled. */
function amend(card) {
  const old = byId(card.id);
  if (old) {
    if (old.contains(document.activeElement)) scroller.focus({ preventScroll: true });
    old.replaceWith(card);
  } else {
    const later = [...entries].find((entry) => entry.dataset.at > card.dataset.at);
    const isBeforeThePage = later && later === entries[0] && !byId("earlier").hidden;
    if (isBeforeThePage) return;
    if (later) later.before(card);
    else feed.append(card);
  }
  adopt(card);
}

function adopt(entry) {
  showTimes(entry);
  htmx.process(entry);
  return entry;
}

function announce(added) {
  const sentences = added.slice(-MOST_ANNOUNCED).map((entry) => entry.dataset.say);
  if (added.length > MOST_ANNOUNCED) sentences.unshift(`${added.length} new entries. The last:`);
  sentences.forEach(sayAloud);
}

function trimTo(most) {
  if (entries.length <= most) return;
  for (const entry of [...entries].slice(0, -most)) entry.remove();
  while (feed.firstElementChild.matches(".far:empty")) feed.firstElementChild.remove();
  byId("earlier").hidden = false;
  gatherRoutine();
}

function keepingPlace(change) {
  const fromBottom = scroller.scrollHeight - scroller.scrollTop;
  change();
  scroller.scrollTop = scroller.scrollHeight - fromBottom;
}

function showLatest() {
  isFollowing = true;
  // A new campaign's first steps are read from the top.
  if (entries.length) scroller.scrollTop = scroller.scrollHeight;
  newRolls.hidden = true;
}

async function showEarlier(button) {
  const { campaign, viewAs = "" } = document.body.dataset;
  const before = keyOf(entries[0]);
  const reply = await request(`${campaign}feed/earlier/?before=${before}&as=${viewAs}`);
  if (!reply?.ok) return toast("The earlier entries could not be fetched. Try again.");
  const [page] = parse(await reply.text());
  const earlier = [...page.children].filter((entry) => !byId(entry.id));
  keepingPlace(() => {
    feed.prepend(...earlier);
    earlier.forEach(adopt);
    button.hidden = !page.hasAttribute("data-has-earlier");
    gatherRoutine();
    placeWhispers();
  });
}

if (feed) {
  gatherRoutine();
  placeWhispers();
  showLatest();
  let [lastTop, lastHeight] = [scroller.scrollTop, scroller.clientHeight];
  scroller.addEventListener("scroll", () => {
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
    if (isAtEnd) newRolls.hidden = true;
    // Only the reader's scrolling up stops the following. The browser also scrolls up, when a dock
    // that is being redrawn leaves the feed taller for a moment.
    const isByReader = scroller.scrollTop < lastTop && scroller.clientHeight === lastHeight;
    if (isAtEnd || isByReader) isFollowing = isAtEnd;
    lastTop = scroller.scrollTop;
  });
  new ResizeObserver(() => {
    lastHeight = scroller.clientHeight;
    if (isFollowing) showLatest();
  }).observe(scroller);
  on("click", "#new-rolls", showLatest);
  // Tab would otherwise go to the oldest entry's button, and take the feed there.
  scroller.addEventListener("keydown", (event) => {
    if (event.target !== scroller || event.key !== "Tab" || event.shiftKey) return;
    const { top } = scroller.getBoundingClientRect();
    const stops = [...scroller.querySelectorAll("a, button, summary")].filter((each) => each.checkVisibility());
    const next = stops.find((each) => each.getBoundingClientRect().top >= top);
    // With none in view, Tab goes on from the last.
    (next ?? stops.at(-1))?.focus({ preventScroll: true });
    if (next) event.preventDefault();
  });
  on("click", "#earlier", showEarlier);
  on("toggle", ".overrule[open]", (menu) => menu.scrollIntoView({ block: "nearest" }), true);
  // Whoever rolls wants to see it.
  document.addEventListener("sent", ({ detail }) => detail.matches(".roller, .line") && showLatest());
}

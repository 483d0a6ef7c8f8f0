// The feed: each entry once and in order, a bounded number of them, and no stolen scrolling.
import { byId, on, parse, showTimes } from "./dom.js";
import { gatherRoutine } from "./routine.js";
import { sayAloud, toast } from "./toasts.js";

const MOST_ENTRIES = 300;
const MOST_WHILE_READING = 1000;
const MOST_ANNOUNCED = 3;
const NEAR = 12;

const feed = byId("feed");
const scroller = byId("scroller");
let isFollowing = true;

const keyOf = (entry) => entry?.id.slice("e-".length) ?? "";
export const lastEntryKey = () => keyOf(feed.lastElementChild);

export function addEntries(elements) {
  if (!feed) return;
  if (elements.length) markFar();
  const added = [];
  for (const element of elements) {
    if (element.hasAttribute("data-amended")) amend(element.firstElementChild);
    else if (!byId(element.id)) added.push(adopt(feed.appendChild(element)));
  }
  if (elements.length) gatherRoutine();
  if (!added.length) return;
  for (const entry of added) {
    entry.toggleAttribute("data-fresh", true);
    setTimeout(() => entry.removeAttribute("data-fresh"), 400);
  }
  announce(added);
  // An open menu is about to be tapped, so it stays where it is.
  if (isFollowing && !feed.querySelector("details[open]")) showLatest();
  else byId("new-rolls").hidden = false;
  trim();
}

/** The browser skips these while they are out of sight. They have been drawn, so it knows their height. */
function markFar() {
  for (const entry of [...feed.querySelectorAll(":scope > :not(.far)")].slice(0, -NEAR)) entry.classList.add("far");
}

/** A voided or corrected card is redrawn. A revealed one goes where it was rolled. */
function amend(card) {
  const old = byId(card.id);
  if (old) {
    if (old.contains(document.activeElement)) scroller.focus({ preventScroll: true });
    old.replaceWith(card);
  } else {
    const later = [...feed.children].find((entry) => entry.dataset.at > card.dataset.at);
    const isBeforeThePage = later && later === feed.firstElementChild && !byId("earlier").hidden;
    if (isBeforeThePage) return;
    feed.insertBefore(card, later ?? null);
  }
  adopt(card);
}

function adopt(entry) {
  showTimes(entry);
  htmx.process(entry);
  return entry;
}

function announce(entries) {
  const sentences = entries.slice(-MOST_ANNOUNCED).map((entry) => entry.dataset.say);
  if (entries.length > MOST_ANNOUNCED) sentences.unshift(`${entries.length} new entries. The last:`);
  sentences.forEach(sayAloud);
}

function trim() {
  const most = isFollowing ? MOST_ENTRIES : MOST_WHILE_READING;
  if (feed.children.length <= most) return;
  keepingPlace(() => {
    while (feed.children.length > most) feed.firstElementChild.remove();
    byId("earlier").hidden = false;
  });
}

function keepingPlace(change) {
  const fromBottom = scroller.scrollHeight - scroller.scrollTop;
  change();
  gatherRoutine();
  scroller.scrollTop = scroller.scrollHeight - fromBottom;
}

function showLatest() {
  isFollowing = true;
  scroller.scrollTop = scroller.scrollHeight;
  byId("new-rolls").hidden = true;
}

async function showEarlier(button) {
  const { campaign, viewAs = "" } = document.body.dataset;
  const before = keyOf(feed.firstElementChild);
  const reply = await fetch(`${campaign}feed/earlier/?before=${before}&as=${viewAs}`).catch(() => null);
  if (!reply?.ok) return toast("The earlier entries could not be fetched. Try again.");
  const [page] = parse(await reply.text());
  const entries = [...page.children].filter((entry) => !byId(entry.id));
  keepingPlace(() => {
    feed.prepend(...entries);
    entries.forEach(adopt);
    button.hidden = !page.hasAttribute("data-has-earlier");
  });
}

if (feed) {
  gatherRoutine();
  // A new campaign's first steps are read from the top.
  if (feed.children.length) showLatest();
  let lastTop = scroller.scrollTop;
  scroller.addEventListener("scroll", () => {
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
    if (isAtEnd) byId("new-rolls").hidden = true;
    // Only scrolling up stops the following; the feed's own growth never does.
    if (isAtEnd || scroller.scrollTop < lastTop) isFollowing = isAtEnd;
    lastTop = scroller.scrollTop;
  });
  new ResizeObserver(() => isFollowing && feed.children.length && showLatest()).observe(scroller);
  on("click", "#new-rolls", showLatest);
  on("click", "#earlier", showEarlier);
  on("toggle", ".overrule[open]", (menu) => menu.scrollIntoView({ block: "nearest" }), true);
  // Whoever rolls wants to see it.
  document.addEventListener("sent", ({ detail }) => detail.matches(".roller, .line") && showLatest());
}

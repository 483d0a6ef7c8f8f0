// Keeps the page up to date: by a socket, and by polling for as long as there is none.
// The socket is our own rather than htmx's extension, whose address is fixed at the first
// connection: ours carries the last entry seen, and gives up on a silent connection by itself.
import { byId, tell } from "./dom.js";
import { applyFrame, hasOtherPanels } from "./frames.js";
import { poll } from "./polling.js";
import { afterPress } from "./pressing.js";
import { stayInSeat } from "./seat.js";
import { steadily } from "./taps.js";
import { clearToasts, toast } from "./toasts.js";

const SILENCE_MS = 10_000; // the server sends an empty frame every four seconds
const LONGEST_WAIT_MS = 10_000;
const POLL_MS = 2000;
const POLLS_BEFORE_SAYING_SO = 3;
const LONG_OUTAGE_MS = 30_000;
const RELOAD = 4205;
const NO_SEAT = 4404;
const { campaign, role } = document.body.dataset;
const { place, openSocket } = window.table; // from templates/first_script.html
const FINAL = {
  [NO_SEAT]: "This browser no longer has a seat here: it was signed out, the GM removed the seat, or the campaign was deleted.",
  4429: role === "watcher"
    ? "As many people are watching as this table allows. Reload to try again."
    : "This seat has too many pages open. Close some, then reload this one.",
};
const WAY_BACK = "To come back, open the invitation and choose “I’ve played before”, or ask for a link to your seat.";
const WORDS = { connecting: "Connecting…", live: "Live", polling: "Delayed", offline: "Offline", closed: "Closed" };
const OFFLINE = "Offline: nothing gets through. Reconnecting by itself.";
const MOVED = `If the table has a new address, open the GM’s new ${role === "watcher" ? "watch link" : "invitation"}.`;
const DELAYED = "There is no live connection, so this page asks for news every 2 seconds. Everything still works.";

let state = "connecting";
let since = Date.now();

function become(next, explanation = "") {
  const banner = byId("offline");
  if (banner.textContent !== explanation) {
    steadily(() => Object.assign(banner, { textContent: explanation, hidden: !explanation }));
  }
  if (state === next) return;
  const isBack = ["connecting", "offline"].includes(state) && ["live", "polling"].includes(next);
  [state, since] = [next, Date.now()];
  const badge = byId("connection");
  badge.dataset.state = state;
  badge.textContent = WORDS[state];
  badge.title = state === "polling" ? DELAYED : "";
  if (byId("toasts").textContent === DELAYED) clearToasts();
  if (isBack) tell("reachable");
}

function end(code) {
  stop();
  if (code === RELOAD) {
    stayInSeat();
    return location.reload();
  }
  become("closed", FINAL[code]);
  if (code === NO_SEAT) afterPress(clearTable);
}

/** Whoever holds this device now may read nothing of the table. Frames that wait for a finger go first. */
function clearTable() {
  for (const part of document.querySelectorAll("body > :not(.bar, #offline, #toasts), .bar > :not(#connection)")) part.remove();
  document.title = "Checkroom";
  clearToasts();
  tell("seat-lost");
  // A phone that runs this from its home screen has no address bar to leave by.
  const link = Object.assign(document.createElement("a"), { href: "/", textContent: "To your campaigns" });
  byId("offline").append(` ${WAY_BACK} `, link);
}

function stop() {
  hangUp();
  stopAsking();
}

// The socket

let socket, socketTimer;
let failures = 0;
let framesSeen = 0;
let heardAt = 0;
let patience = SILENCE_MS;

function connect() {
  hangUp();
  listenTo(openSocket());
}

/** Takes over the socket that the page opened, with all that has come by it meanwhile. */
function adoptEarlySocket() {
  const { socket: early, missed } = window.table.early;
  hangUp();
  listenTo(early);
  for (const event of missed.splice(0)) early[`on${event.type}`]?.(event);
}

function listenTo(opened) {
  socket = opened;
  socket.onopen = () => document.hidden && sayIfHidden();
  socket.onmessage = ({ data }) => hear(data);
  socket.onclose = ({ code }) => (code === RELOAD || code in FINAL ? end(code) : lost());
  // A frame shows no progress, so each try waits twice as long for its first as the last did.
  socketTimer = setTimeout(() => {
    patience *= 2;
    lost();
  }, patience);
}

/** All that a page ever sends. The GM then knows who may not be looking. */
function sayIfHidden() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(document.visibilityState);
}

function hear(frame) {
  [failures, patience, heardAt, polls] = [0, SILENCE_MS, Date.now(), 0];
  clearTimeout(socketTimer);
  socketTimer = setTimeout(lost, SILENCE_MS);
  if (frame || state !== "live") stopAsking();
  if (frame) {
    framesSeen += 1;
    hashes = "";
    applyFrame(frame);
  }
  become("live");
}

function hangUp() {
  clearTimeout(socketTimer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lost() {
  hangUp();
  const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++);
  socketTimer = setTimeout(connect, wait * (0.5 + Math.random() / 2));
  if (state === "live") doubt();
}

// Polling

let asking, askTimer;
let hashes = ""; // of the panels that polling last put on the page
let polls = 0;

async function ask() {
  stopAsking();
  const mine = (asking = new AbortController());
  const query = place(state === "live" ? {} : { hashes, polling: document.visibilityState });
  const answer = await poll(`${campaign}feed/catch-up/?${query}`, mine);
  if (asking !== mine) return;
  if (answer?.mustReload) return end(RELOAD);
  if (answer?.hasNoSeat) return end(role === "watcher" ? RELOAD : NO_SEAT);
  // A socket sends only what changed since its own last frame, so one that has fallen behind must go.
  if (answer && state === "live" && hasOtherPanels(answer.html)) connect();
  if (answer) take(answer);
  if (state === "live") return;
  // The socket that is on its way was told of an older place, or is waiting out an outage.
  if (answer && (state === "offline" || place().get("after") !== query.get("after"))) connect();
  if (answer) become("polling");
  else become("offline", state === "offline" && Date.now() - since > LONG_OUTAGE_MS ? `${OFFLINE} ${MOVED}` : OFFLINE);
  // Once, and never in place of a refusal.
  if (answer && !byId("toasts").children.length && ++polls === POLLS_BEFORE_SAYING_SO) toast(DELAYED, "good");
  askIn(POLL_MS);
}

function take(answer) {
  hashes = answer.hashes;
  if (answer.html) applyFrame(answer.html);
}

function askIn(milliseconds) {
  clearTimeout(askTimer);
  askTimer = setTimeout(ask, milliseconds);
}

function stopAsking() {
  clearTimeout(askTimer);
  asking?.abort();
  asking = null;
}

// What starts them

/** Until the server is heard again, the page does not claim to be up to date. */
function doubt() {
  if (state !== "offline") become("connecting");
  ask();
}

function start() {
  if (state === "closed") return;
  connect();
  doubt();
}

/** A sleeping phone's timers stand still, so on waking the socket must prove itself again. */
function wake() {
  const isFresh = state === "live" && socket && Date.now() - heardAt < SILENCE_MS / 2;
  if (!document.hidden && !isFresh) start();
}

/** Whoever acted sees the result without waiting for the next poll, or for a stalled socket. */
function makeSureOfResult(seenBefore) {
  if (state !== "live") return state === "closed" || ask();
  setTimeout(() => state === "live" && framesSeen === seenBefore && ask(), 1000);
}

if (campaign) {
  askIn(POLL_MS);
  document.addEventListener("DOMContentLoaded", adoptEarlySocket); // by when htmx has read its settings
  let seenAtSending = 0;
  document.addEventListener("sending", () => (seenAtSending = framesSeen));
  document.addEventListener("sent", () => makeSureOfResult(seenAtSending));
  document.addEventListener("unreachable", start);
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("visibilitychange", sayIfHidden);
  addEventListener("online", start);
  addEventListener("offline", start);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
}

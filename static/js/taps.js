// A control takes only a tap that was meant for it. It rests, as `aria-disabled`, after it has sent
// something, when a double tap's first half has put it under the finger, and when someone else's
// change has brought, moved or relabelled it.
import { isStep } from "./counters.js";
import { byId, on } from "./dom.js";

const REST_MS = 500;
const DOUBLE_TAP_MS = 400;
const OWN_NEWS_MS = 3000;
const FINGER_PX = 20;
const MOVED_PX = 10;
const ACTS = "[hx-post] button:not([type=button]), button[hx-post]";
const WATCHED = `${ACTS}, :is(.roller, .prompt) :is(button:not(.jargon), [type=radio], [type=checkbox])`;
const CONTROLS = "button, a[href], input, select, textarea, summary";
const TOGGLES = "[type=checkbox], summary, [aria-expanded], [popovertarget]";

const rests = new WeakMap();
let last = null;
let ownNewsUntil = 0;

/** Until the result is called. */
function rest(control) {
  const count = (by) => {
    rests.set(control, (rests.get(control) ?? 0) + by);
    if (rests.get(control)) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  };
  count(1);
  return () => count(-1);
}

const restFor = (control, milliseconds) => setTimeout(rest(control), milliseconds);

export const restBriefly = (control) => restFor(control, REST_MS);

/** Every control of a form that sends it, until the result is called. */
export function restAll(form) {
  const ends = (form.matches(ACTS) ? [form] : [...form.querySelectorAll(ACTS)]).map(rest);
  return () => ends.forEach((end) => end());
}

// Changes that were not asked for

/** All of the page, but of the feed only what has not scrolled away. */
function partsInView() {
  const feed = byId("feed");
  if (!feed) return [document.body];
  const around = [...feed.closest("main").children].filter((part) => !part.contains(feed));
  const lastAbove = [...feed.children].findLastIndex((entry) => entry.getBoundingClientRect().bottom < 0);
  return [...around, byId("tool"), ...[...feed.children].slice(lastAbove + 1)];
}

function survey() {
  const controls = partsInView().flatMap((part) => [...part.querySelectorAll(`:is(${WATCHED}):not(details:not([open]) *)`)]);
  const shown = controls.filter((control) => control.getClientRects().length);
  return new Map(shown.map((control) => [control, { box: control.getBoundingClientRect(), meaning: meaningOf(control) }]));
}

function meaningOf(control) {
  if (!control.matches(ACTS)) return control.form?.getAttribute("hx-post");
  const terms = [...(control.form?.querySelectorAll("[type=hidden]") ?? [])].map(({ value }) => value);
  return [control.innerText, control.disabled, control.closest("[hx-post]").getAttribute("hx-post"), ...terms].join();
}

/** Makes a change that came from the server. What the person's own tap has brought works at once. */
export function steadily(change, { mayBeOwn = false } = {}) {
  const before = survey();
  const isOwn = mayBeOwn && performance.now() < ownNewsUntil;
  if (mayBeOwn) ownNewsUntil = 0;
  change();
  for (const [control, { box, meaning }] of survey()) {
    const was = before.get(control);
    const isAsItWas = was && was.meaning === meaning && Math.hypot(box.x - was.box.x, box.y - was.box.y) < MOVED_PX;
    if (!isAsItWas && !(isOwn && !was)) restFor(control, REST_MS);
  }
  guardLastTap();
}

// The first frame after a tap is taken for its result.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post" || elt.closest("[data-queues], [data-quiet]")) return;
  ownNewsUntil = performance.now() + OWN_NEWS_MS;
  xhr.addEventListener("loadend", () => (ownNewsUntil = xhr.status === 204 ? Math.min(ownNewsUntil, performance.now() + REST_MS) : 0));
});

// Double taps. They are told by time and place, since an iPhone reports each half as a single tap.

const controlAt = (element) => element?.closest(CONTROLS) ?? element?.closest("label")?.control;

function controlsAround({ x, y }) {
  const offsets = [-FINGER_PX, 0, FINGER_PX];
  return offsets.flatMap((dx) => offsets.map((dy) => controlAt(document.elementFromPoint(x + dx, y + dy)))).filter(Boolean);
}

/** What the first half has brought under the finger is not what the second was meant for. */
function guardLastTap() {
  const left = last ? last.at + DOUBLE_TAP_MS - performance.now() : 0;
  for (const control of left > 0 ? controlsAround(last) : []) {
    if (last.met.has(control)) continue;
    last.met.add(control);
    restFor(control, left);
  }
}

function restingAt({ target, x, y }) {
  if (last && Math.hypot(x - last.x, y - last.y) < 2 * FINGER_PX) guardLastTap();
  const control = controlAt(target);
  return control?.closest("[aria-disabled]") ? control : null;
}

/** A form that takes more while it is being sent does not rest, but takes no double tap either. */
const sendsAgain = (control) => control?.matches(ACTS) && control === last?.control && !isStep(control) && performance.now() - last.at < DOUBLE_TAP_MS;

// Or a field would take the focus, and a list would open.
document.addEventListener("mousedown", (event) => restingAt(event) && event.preventDefault(), true);

document.addEventListener("click", (event) => {
  const isTap = event.detail > 0; // not a key
  const control = controlAt(event.target);
  // Only what sends something is guarded against keys: they do not miss.
  const resting = isTap && sendsAgain(control) ? control : (isTap || control?.matches(ACTS)) && restingAt(event);
  if (resting) {
    resting.toggleAttribute("data-ignored", true);
    setTimeout(() => resting.removeAttribute("data-ignored"), REST_MS);
    event.preventDefault();
    return event.stopPropagation();
  }
  if (isTap) {
    last = { x: event.x, y: event.y, at: performance.now(), control, met: new Set(controlsAround(event)) };
    requestAnimationFrame(guardLastTap);
    // A label passes its click on to its control, which must first take that.
    if (control?.matches(TOGGLES) && control.contains(event.target)) restFor(control, DOUBLE_TAP_MS);
  }
  const takesMore = isStep(control) || (control?.type === "submit" && control.form?.matches("[data-queues], [data-edits]"));
  if (control?.matches(ACTS) && !takesMore) restFor(control, REST_MS);
}, true);

for (const type of ["htmx:afterSwap", "sent"]) document.addEventListener(type, () => queueMicrotask(guardLastTap));
// Two taps with typing between them are not a double tap.
document.addEventListener("beforeinput", () => (last = null));

// A held key is one press.
on("keydown", "button, input", (control, event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);

// A control that acts takes only a tap that was meant for it. It rests, as `aria-disabled`, after it
// is tapped, and after it appears, moves or changes its meaning without being asked to.
import { isStep } from "./counters.js";
import { byId, on } from "./dom.js";

const REST_MS = 500;
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 44;
const MOVED_PX = 10;
const ACTS = "[hx-post] button:not([type=button]), button[hx-post]";

const rests = new WeakMap();
let last = null;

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

/** Every control of a form, until the result is called. */
export function restAll(form) {
  const ends = (form.matches(ACTS) ? [form] : [...form.querySelectorAll(ACTS)]).map(rest);
  return () => ends.forEach((end) => end());
}

/** All of the page, but of the feed only what has not scrolled away. */
function partsInView() {
  const feed = byId("feed");
  if (!feed) return [document.body];
  const around = [...feed.closest("main").children].filter((part) => !part.contains(feed));
  const lastAbove = [...feed.children].findLastIndex((entry) => entry.getBoundingClientRect().bottom < 0);
  return [...around, byId("tool"), ...[...feed.children].slice(lastAbove + 1)];
}

function survey() {
  const controls = partsInView().flatMap((part) => [...part.querySelectorAll(`:is(${ACTS}):not(details:not([open]) *)`)]);
  const shown = controls.filter((control) => control.getClientRects().length);
  return new Map(shown.map((control) => [control, { box: control.getBoundingClientRect(), meaning: meaningOf(control) }]));
}

function meaningOf(control) {
  const terms = [...(control.form?.querySelectorAll("[type=hidden]") ?? [])].map(({ value }) => value);
  return [control.innerText, control.disabled, control.getAttribute("hx-post"), ...terms].join();
}

/** Makes a change that the person did not ask for. */
export function steadily(change) {
  const before = survey();
  change();
  for (const [control, { box, meaning }] of survey()) {
    const was = before.get(control);
    const isAsItWas = was?.meaning === meaning && Math.hypot(box.x - was.box.x, box.y - was.box.y) < MOVED_PX;
    if (!isAsItWas) restFor(control, REST_MS);
  }
}

/** What their own tap brought under their finger is not what its second half was meant for. */
function guardLastTap() {
  const left = last ? last.at + DOUBLE_TAP_MS - performance.now() : 0;
  const control = left > 0 && document.elementFromPoint(last.x, last.y)?.closest(ACTS);
  if (control && control !== last.control) restFor(control, left);
}

/** Told by time and place, since an iPhone reports each half of a double tap as a single one. */
function isSecondHalf({ x, y }, control) {
  if (!last?.control || performance.now() - last.at > DOUBLE_TAP_MS) return false;
  const hasGone = !last.control.contains(document.elementFromPoint(last.x, last.y));
  return Math.hypot(x - last.x, y - last.y) < FINGER_PX && (hasGone || Boolean(control));
}

document.addEventListener("click", (event) => {
  const control = event.target.closest(ACTS);
  const isTap = event.detail > 0; // not a key, nor the click that a label passes on
  const steps = isStep(control);
  const stepsOn = steps && last?.steps;
  if (control?.matches("[aria-disabled]") || (isTap && !stepsOn && isSecondHalf(event, control))) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (isTap) {
    last = { x: event.x, y: event.y, at: performance.now(), control, steps };
    requestAnimationFrame(guardLastTap);
  }
  if (control && !steps && !(control.type === "submit" && control.form?.matches("[data-queues], [data-edits]"))) restFor(control, REST_MS);
}, true);

document.addEventListener("htmx:afterSwap", guardLastTap);
// Two taps with typing between them are not a double tap.
document.addEventListener("beforeinput", () => (last = null));

// A held key is one press.
on("keydown", "button, input", (control, event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);

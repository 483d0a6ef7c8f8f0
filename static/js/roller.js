// The roll form. Picks and characters were drawn ahead, so a tap shows them with no round trip.
import { byId, on, parse, tell } from "./dom.js";
import { copyFigures } from "./frames.js";
import { morph } from "./morph.js";
import { dropFallen, isOnMove, keepingOutlook, restoreMove, startPick, updateOutlook } from "./outlook.js";
import { afterPress } from "./pressing.js";
import { audienceOf, chosenCharacter, showAudiences } from "./privacy.js";
import { clearRefusals } from "./refusals.js";
import { restAll, steadily } from "./taps.js";

const RETRY_MS = 3000;
const isPhone = matchMedia("(max-width: 860px)");

/** The player's forms by character key. Only the current one is in the page. */
const forms = new Map();
const started = new WeakSet();
/** Forms whose targets have been tapped since the pick or the last roll. */
const aiming = new WeakSet();

/** Who speaks and rolls in the line under the feed. */
export function speaker() {
  const form = document.querySelector("#controls .roller");
  return form ? { character: form.dataset.roller, audience: form.elements.audience.value } : {};
}

function markPick(form) {
  const { value } = form.elements.pick;
  const isChip = form.querySelector(`:is(.abilities, .chips) [data-pick="${value}"]:not(#chip-other)`);
  const other = form.querySelector("#chip-other");
  other.hidden = Boolean(isChip);
  other.dataset.pick = isChip ? "" : value;
  other.textContent = form.querySelector(`#picks [data-pick="${value}"] span`)?.textContent ?? "Removed";
  for (const button of form.querySelectorAll("[aria-pressed]")) button.ariaPressed = String(button.dataset.pick === value);
}

/** Only within their strips: the page around them stays where it is. */
function bringChoicesIntoView(root) {
  for (const choice of root.querySelectorAll(".strip > :has(:checked), .strip > [aria-pressed=true]")) {
    const [box, strip] = [choice, choice.parentElement].map((element) => element.getBoundingClientRect());
    choice.parentElement.scrollLeft += Math.min(box.left - strip.left, Math.max(0, box.right - strip.right + 12));
  }
}

on("click", "[data-pick]", (button) => {
  const { form } = button;
  button.closest("[popover]")?.hidePopover();
  form.closest("#controls")?.classList.add("picked");
  if (form.elements.pick.value !== button.dataset.pick) {
    form.elements.pick.value = button.dataset.pick;
    clearRefusals(form);
    markPick(form);
    startPick(form);
    aiming.delete(form);
  } else if (!aiming.has(form)) dropFallen(form);
  bringChoicesIntoView(form);
  // Where the form must scroll, the fields that the pick has brought are not left out of sight.
  if (isPhone.matches && !form.querySelector("[aria-expanded=true]")) form.querySelector(".roll-card").scrollIntoView();
});

on("click", "#put-away", ({ form }) => {
  byId("controls").classList.remove("picked");
  form.querySelector(".unfolds").ariaExpanded = "false";
});

// The first tap on someone new starts afresh, so the last targets need not be tapped away.
on("click", ".roller [name=targets]", (tick) => {
  const { form } = tick;
  if (aiming.has(form)) return;
  aiming.add(form);
  const others = [...form.querySelectorAll("[name=targets]:checked")].filter((each) => each !== tick);
  if (tick.checked) for (const each of others) each.checked = false;
  else if (!others.length) tick.checked = true;
});

on("input", ".roller", (form, { target }) => target.name && updateOutlook(form));
on("change", ".strip", bringChoicesIntoView);
on("change", "[name=playing]", ({ value }) => play(value));
for (const type of ["audience-changed", "odds-changed"]) {
  document.addEventListener(type, () => document.querySelectorAll(".roller").forEach(updateOutlook));
}

function play(key) {
  const [shown, form] = [document.querySelector("#controls .roller"), forms.get(key)];
  if (!form) return;
  if (form !== shown) shown.replaceWith(form);
  markCharacter(key);
  showStanding(form);
  start(form);
  bringChoicesIntoView(byId("controls"));
}

function markCharacter(key) {
  for (const radio of document.querySelectorAll("[name=playing]")) radio.checked = radio.value === key;
}

/** Frames keep the party's rows current, so a pool or a counter needs no new form. */
function showStanding(form) {
  const row = byId(`party-${form.dataset.roller}`);
  if (row) copyFigures(row, form);
}
document.addEventListener("frame-applied", () => document.querySelectorAll("#controls .roller").forEach(showStanding));

function start(form) {
  htmx.process(form);
  showAudiences(form.parentElement);
  if (started.has(form)) updateOutlook(form);
  else startPick(form);
  started.add(form);
}

/** Takes every character's form out of a drawing of the controls. */
function takeForms(controls) {
  const ahead = [...controls.querySelectorAll(":scope > template")];
  for (const template of ahead) template.remove();
  const all = [controls.querySelector(".roller"), ...ahead.map(({ content }) => document.adoptNode(content.firstElementChild))];
  return new Map(all.filter(Boolean).map((form) => [form.dataset.roller, form]));
}

function redrawForm(form, fresh) {
  keepingOutlook(form, () => morph(form, fresh));
  markPick(form);
  htmx.process(form);
}

function redrawControls(controls, fresh) {
  const shown = controls.querySelector(".roller");
  const drawn = takeForms(fresh);
  const key = drawn.has(shown?.dataset.roller) ? shown.dataset.roller : drawn.keys().next().value;
  for (const each of forms.keys()) if (!drawn.has(each)) forms.delete(each);
  // An empty stand-in, so that the morph of what surrounds the form leaves the form itself alone.
  const standIn = Object.assign(document.createElement("form"), { id: `roller-${key}`, className: "roller" });
  fresh.querySelector(".roller")?.replaceWith(standIn);
  for (const [each, form] of drawn) {
    if (started.has(forms.get(each))) redrawForm(forms.get(each), form);
    else forms.set(each, form);
  }
  fresh.className = controls.className;
  shown?.toggleAttribute("data-keep", true);
  morph(controls, fresh);
  shown?.removeAttribute("data-keep");
  htmx.process(controls);
  if (shown?.dataset.roller !== key) play(key);
  else if (shown) showStanding(shown);
  markCharacter(key);
  if (byId("playing")) bringChoicesIntoView(byId("playing"));
  tell("controls-redrawn");
}

// Left on the check that it was saved from, the form would pay the move's cost and roll no effect.
// So it rests until it has the move, or until something else is picked.
let newMove;
document.addEventListener("move-saved", ({ detail: { key, pick } }) => {
  dropNewMove();
  const form = byId(`roller-${key}`);
  if (form) newMove = { form, pick, wake: restAll(form) };
});
on("click", "[data-pick]", dropNewMove);

function dropNewMove() {
  newMove?.wake();
  newMove = null;
}

function pickNewMove() {
  newMove.form.querySelector(`.chips [data-pick="${newMove.pick}"]`)?.click();
  dropNewMove();
}

const asked = new WeakMap();

async function redraw(holder) {
  const request = fetch(holder.dataset.drawnBy).catch(() => null);
  const savedBefore = newMove;
  asked.set(holder, request);
  const reply = await request;
  const html = reply?.ok && (await reply.text().catch(() => ""));
  if (!html) return void (asked.get(holder) === request && reply?.status !== 404 && setTimeout(redrawSoon, RETRY_MS));
  afterPress(() => {
    if (asked.get(holder) !== request || !holder.isConnected) return;
    asked.delete(holder);
    const drawn = parse(html);
    steadily(() => {
      if (holder.id === "controls") redrawControls(holder, drawn[0]);
      else redrawForm(holder.querySelector(".roller"), drawn.at(-1).querySelector(".roller"));
      if (newMove && newMove === savedBefore) pickNewMove();
    });
  });
}

// A sheet, the scene or the house rules may have changed what was drawn ahead.
let timer;
function redrawSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => document.querySelectorAll("[data-drawn-by]").forEach(redraw), 50);
}
document.addEventListener("rollers-changed", redrawSoon);

document.addEventListener("sent", ({ detail: form }) => {
  if (form.matches(".roller")) {
    aiming.delete(form);
    restoreMove(form);
    // On a phone a move's card needs the room, as does the GM's price. Its chip stays one tap away.
    if (isOnMove(form) || form.querySelector("[data-traits~=social]")) form.closest("#controls")?.classList.remove("picked");
  }
  // The new move's chip would be scrolled out of sight.
  if (form.matches(".move-form")) document.querySelector("#controls .unfolds")?.setAttribute("aria-expanded", "false");
  if (form.matches(".moves button")) tell("table-changed");
  if (form.matches("[data-closes-tool]")) redrawSoon();
  // On a phone an open fold would hide the result.
  if (form.matches(".roller") && isPhone.matches) form.querySelector(".unfolds").ariaExpanded = "false";
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const form = detail.target.id === "tool" && detail.target.querySelector(".roller");
  if (!form) return;
  markPick(form);
  start(form);
});

// “Spend” opens on the privacy that the form shows, which the server may not have heard of yet.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  const chosen = elt.dataset.spends && audienceOf(elt.dataset.spends);
  if (chosen) formData.set("audience", chosen);
}, true);

// After “Someone else…”, what is typed is their name, not chat.
const SOMEONE_ELSE = "[name=target][value=someone-else]";
on("click", SOMEONE_ELSE, ({ form }, { detail: taps }) => taps && form.elements.stranger.focus());
on("keydown", `${SOMEONE_ELSE}:checked`, ({ form }, event) => {
  if (event.altKey || !/^\S$/u.test(event.key)) return;
  event.stopPropagation();
  form.elements.stranger.focus();
}, true);

if (byId("controls")) {
  for (const [key, form] of takeForms(byId("controls"))) forms.set(key, form);
  play(forms.has(chosenCharacter()) ? chosenCharacter() : forms.keys().next().value);
}

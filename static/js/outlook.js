// What a roll form would roll, and which of its fields that has a use for. The server draws one
// outlook ahead for each pick. Only for other terms is it asked, and the old figures are dimmed.
import { parse } from "./dom.js";
import { contentOf, defaultOf, fieldsIn, isChosen, reset, setState, stateOf } from "./fields.js";
import { afterPress } from "./pressing.js";

const TYPING_MS = 100;
const RETRY_MS = 3000;
const timers = new WeakMap();
const wasOnMove = new WeakSet();

const aheadOf = (form) => form.querySelector(`template[data-for="${form.elements.pick.value}"]`);

/** What a field holds when this pick is first tapped. */
function openingOf(field, ahead) {
  const value = JSON.parse(ahead.dataset.opening)[field.name];
  if (value === undefined) return defaultOf(field);
  if (field.type === "checkbox") return value.includes(field.value);
  return field.type === "radio" ? field.value === value : value;
}

const isAsDrawn = (form, ahead) => fieldsIn(form).every((field) => stateOf(field) === openingOf(field, ahead));

const keptIn = (form) => fieldsIn(form).filter(({ name }) => form.dataset.kept.split(" ").includes(name));
export const isOnMove = (form) => form.elements.pick.value.startsWith("move:");

/** A roll resets the form, but a move's terms come back, so that its cost is never forgotten. */
export function restoreMove(form) {
  const ahead = isOnMove(form) && aheadOf(form);
  if (!ahead) return;
  for (const field of keptIn(form).filter((each) => !isChosen(each))) setState(field, openingOf(field, ahead));
  updateOutlook(form);
}

/** Of the targets that stayed ticked after a roll: those who are down, if the move opens without them. */
export function dropFallen(form) {
  const ahead = aheadOf(form);
  if (!ahead) return;
  for (const tick of form.querySelectorAll("[data-down]:checked")) if (!openingOf(tick, ahead)) reset(tick);
  updateOutlook(form);
}

export function startPick(form) {
  const ahead = aheadOf(form);
  const perPick = form.dataset.perPick.split(" ");
  // A move brings its own terms, and takes them away again.
  const kept = isOnMove(form) || wasOnMove.has(form) ? keptIn(form) : [];
  wasOnMove[isOnMove(form) ? "add" : "delete"](form);
  for (const field of [...fieldsIn(form).filter(({ name }) => perPick.includes(name)), ...kept]) {
    reset(field);
    setState(field, openingOf(field, ahead));
  }
  show(form, ahead.content.firstElementChild.cloneNode(true));
  updateOutlook(form);
}

export function updateOutlook(form) {
  const ahead = aheadOf(form);
  const isKnown = ahead && isAsDrawn(form, ahead);
  clearTimeout(timers.get(form));
  form.toggleAttribute("data-stale", !isKnown);
  if (isKnown) show(form, ahead.content.firstElementChild.cloneNode(true));
  else timers.set(form, setTimeout(ask, TYPING_MS, form));
}

async function ask(form) {
  const [content, asked] = [contentOf(form), timers.get(form)];
  const reply = await fetch(`${form.dataset.outlook}?${content}&as=${document.body.dataset.viewAs ?? ""}`).catch(() => null);
  const html = reply?.ok && (await reply.text().catch(() => ""));
  if (!html) return void (timers.get(form) === asked && form.isConnected && timers.set(form, setTimeout(ask, RETRY_MS, form)));
  afterPress(() => {
    if (timers.get(form) !== asked || contentOf(form) !== content) return;
    form.removeAttribute("data-stale");
    if (show(form, parse(html)[0])) updateOutlook(form);
  });
}

/** A field that is put away holds nothing. Says whether one was emptied for that. */
function show(form, outlook) {
  const traits = outlook.dataset.traits.split(" ");
  form.querySelector("#outlook").replaceChildren(outlook);
  const button = form.querySelector("[type=submit]");
  if (button.textContent !== outlook.dataset.button) button.textContent = outlook.dataset.button;
  form.querySelector("#target")?.classList.toggle("fold", !traits.includes("needs-target"));
  for (const part of form.querySelectorAll("[data-when]")) part.toggleAttribute("data-off", !traits.includes(part.dataset.when));
  return fieldsIn(form).filter((field) => field.closest("[data-off]")).filter(reset).length > 0;
}

/** After a redraw, which knows nothing of what the form holds. */
export function keepingOutlook(form, redraw) {
  const [pick, shown] = [form.elements.pick.value, form.querySelector("#outlook > *").cloneNode(true)];
  const before = isOnMove(form) && aheadOf(form);
  const untouched = before ? keptIn(form).filter((field) => stateOf(field) === openingOf(field, before)) : [];
  redraw();
  form.elements.pick.value = pick;
  // The move may have been edited meanwhile.
  for (const field of aheadOf(form) ? untouched : []) setState(field, openingOf(field, aheadOf(form)));
  show(form, shown);
  updateOutlook(form);
}

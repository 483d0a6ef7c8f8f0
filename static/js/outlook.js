// What a roll form would roll, and which of its fields that has a use for. The server draws one
// outlook ahead for each pick. Only for other terms is it asked, and the old figures are dimmed.
import { parse } from "./dom.js";
import { contentOf, defaultOf, fieldsIn, reset, setState, stateOf } from "./fields.js";
import { afterPress } from "./pressing.js";

const TYPING_MS = 100;
const RETRY_MS = 3000;
const timers = new WeakMap();

const aheadOf = (form) => form.querySelector(`template[data-for="${form.elements.pick.value}"]`);

/** What a field holds when this pick is first tapped. */
function openingOf(field, ahead) {
  const value = JSON.parse(ahead.dataset.opening)[field.name];
  if (value === undefined) return defaultOf(field);
  return field.type === "radio" ? field.value === value : value;
}

const isAsDrawn = (form, ahead) => fieldsIn(form).every((field) => stateOf(field) === openingOf(field, ahead));

/** Whether the pick would open on another target or ability than the form holds now. */
export const hasNewHabits = (form) =>
  aheadOf(form) && fieldsIn(form).some((field) => field.matches("[name=target], [name=ability]") && stateOf(field) !== openingOf(field, aheadOf(form)));

export function startPick(form) {
  const ahead = aheadOf(form);
  const perPick = form.dataset.perPick.split(" ");
  for (const field of fieldsIn(form).filter(({ name }) => perPick.includes(name))) {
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
  redraw();
  form.elements.pick.value = pick;
  show(form, shown);
  updateOutlook(form);
}

// The dock. All that a person has chosen there is in `state`, which only `change` alters. The screen
// is drawn from it and a roll is sent from it, so the two cannot differ.
import { choiceOf, choose } from "./choices.js";
import { byId, on, parse } from "./dom.js";
import { morph } from "./morph.js";
import { afterPress } from "./pressing.js";
import { drawPrompts } from "./prompts.js";
import { clearRefusals } from "./refusals.js";
import { audienceIn, declared, draw, opened, termsOf } from "./roller-view.js";
import { request } from "./seat.js";
import { restBriefly, steadily } from "./taps.js";

const SOON_MS = 50;
const RETRY_MS = 3000;

const holder = () => document.querySelector("[data-drawn-by]");
const form = () => byId("roller");
const turn = () => document.querySelector("[data-your-turn]")?.dataset ?? {};

const state = {
  forms: new Map(), // the server's drawing of each, by character
  character: "",
  panel: null, // { pick, name, opening, chosen, unfolded }, and the server's latest `answer` about it
  last: {}, // by character: the panel that was last rolled
  interrupted: {}, // by character: the panel that gave way to a prompt
  sent: null, // the character and the panel whose roll is on its way
  turn: turn().yourTurn, // the last that the dock has heard of
};

/** Who speaks and rolls in the line under the feed. */
export const speaker = () => (byId("controls")?.contains(form()) ? { character: state.character, audience: audienceIn(form()) } : {});

const isBusy = () => Boolean(state.panel || byId("line")?.elements.text.value || byId("line")?.ariaBusy);
const moveTo = (key) => (state.forms.has(key) && !isBusy() ? { character: key } : {});

function change(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  const isPanelOpen = Boolean(state.panel && form()); // the GM's goes when its drawer shuts
  Object.assign(state, moveTo(drawPrompts({ isPanelOpen })));
  const hasSwitched = state.character !== before.character;
  if (hasSwitched && state.forms.has(before.character) && byId("controls")) choose("playing", state.character);
  if (form() && state.panel?.pick !== before.panel?.pick) clearRefusals(form());
  if (holder() && (hasSwitched || state.forms !== before.forms)) mount();
  followWithBack();
  const question = draw(state);
  const takeAnswer = ([element]) => changePanel({ answer: { question, element } });
  const address = question && `${form().dataset.preview}?${question}`;
  if (!address) delete asking.preview;
  // Asked afresh at every frame, it would never be answered at a busy table.
  else if (address !== asking.preview?.address) soon("preview", address, takeAnswer);
}

const changePanel = (changes) => state.panel && change({ panel: { ...state.panel, ...changes } });
const chooseTerm = (name, value) => changePanel({ chosen: { ...state.panel?.chosen, [name]: value } });

/** While a player's panel is open, Escape or Android's Back closes it. */
let back;
function followWithBack() {
  const isOpen = state.panel && byId("controls") && window.CloseWatcher;
  if (isOpen) back ??= Object.assign(new CloseWatcher(), { onclose: () => open(null) });
  else back = back?.destroy();
}

// What the server draws

function mount() {
  const [fresh, own] = [holder().cloneNode(), state.forms.get(state.character)];
  if (!own) return;
  fresh.append(own.cloneNode(true));
  morph(holder(), fresh);
  htmx.process(holder());
}

/** A character who has gone stays on screen while a panel or a line is still theirs. */
function take(drawing, wanted = state.character) {
  const parts = [...drawing.children].map((part) => (part.content?.firstElementChild ?? part).cloneNode(true));
  const forms = new Map(parts.map((part) => [part.dataset.roller ?? "", part]));
  const stays = forms.has(wanted) || (wanted && wanted === state.character && isBusy());
  return { forms, character: stays ? wanted : [...forms.keys()][0] };
}

/** Of each sort, only the latest question is answered. */
const asking = {};
function soon(sort, address, use, wait = SOON_MS) {
  const asked = (asking[sort] = { address });
  const isWanted = () => asking[sort] === asked && holder();
  setTimeout(async () => {
    if (!isWanted()) return;
    const reply = await request(address);
    const html = reply?.ok && (await reply.text().catch(() => ""));
    if (html) afterPress(() => isWanted() && use(parse(html)));
    else if (isWanted() && reply?.status !== 404) soon(sort, address, use, RETRY_MS);
  }, wait);
}

const drawingIn = (parts) => parts.map((part) => part.closest("[data-drawn-by]") ?? part.querySelector("[data-drawn-by]")).find(Boolean);
const redrawSoon = () => soon("forms", holder()?.dataset.drawnBy, (parts) => steadily(() => change(take(drawingIn(parts)))));

/** One that is on its way may be out of date too. */
function doubtAnswer() {
  delete asking.preview;
  changePanel({ answer: { ...state.panel?.answer, question: "" } });
}

document.addEventListener("rollers-changed", redrawSoon);
for (const type of ["rollers-changed", "odds-changed"]) document.addEventListener(type, doubtAnswer);
document.addEventListener("frame-applied", () => {
  const { yourTurn, of } = turn();
  change(yourTurn === state.turn ? {} : { turn: yourTurn, ...moveTo(of) });
});
for (const type of ["resize", "pageshow"]) addEventListener(type, () => change({}));

// The GM's is in the drawer, and starts afresh each time.
document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (target.id !== "tool" || !target.contains(holder())) return;
  for (const sort in asking) delete asking[sort];
  change({ ...take(holder(), ""), panel: opened(form(), holder().dataset.opensOn) });
});

// What the person does

function open(panel, takesFocus = true) {
  change({ panel });
  if (takesFocus) byId(panel ? "roll-heading" : "choosing").focus({ preventScroll: true });
}

on("click", "[data-pick]", (button) => {
  button.closest("[popover]")?.hidePopover();
  open(resumed(opened(form(), button.dataset.pick)));
});

/** What was typed before a prompt broke in comes back, once. The terms start afresh, since the table has moved on. */
function resumed(panel) {
  const { [state.character]: earlier, ...interrupted } = state.interrupted;
  if (!panel || earlier?.pick !== panel.pick) return panel;
  change({ interrupted });
  return { ...panel, chosen: { note: earlier.chosen.note }, unfolded: earlier.unfolded };
}

on("click", "#put-away", () => open(null));
on("keydown", "#controls #roll-panel", (panel, { key }) => key === "Escape" && !window.CloseWatcher && open(null));
on("click", "[data-plays]", ({ dataset }) => change({ character: dataset.plays, panel: null }));
on("click", "#go-on", () => change({ character: [...state.forms.keys()][0], panel: null }));
document.addEventListener("prompt-chosen", ({ detail: character }) => {
  const { panel, sent, interrupted } = state;
  const hasWords = panel?.chosen.note && !(form()?.ariaBusy && sent?.panel.chosen === panel.chosen);
  change({ panel: null, interrupted: hasWords ? { ...interrupted, [state.character]: panel } : interrupted });
  change(moveTo(character));
});
on("click", "[data-unfolds]", ({ dataset: { unfolds }, ariaExpanded }) => {
  changePanel({ unfolded: { ...state.panel.unfolded, [unfolds]: ariaExpanded !== "true" } });
  const part = byId(unfolds === "others" ? "aim" : "roll-options");
  if (part.checkVisibility()) part.scrollIntoView({ block: "nearest" });
  if (unfolds === "others") part.querySelector("label:not([hidden]) input")?.focus({ preventScroll: true });
});

on("input", "#roll-panel :is(input, select)", (field) => {
  if (field.id === "kind") changePanel({ ...opened(form(), field.value), chosen: state.panel.chosen });
  else if (field.name === "audience") change(choose(state.character, field.value));
  else if (field.name === "target") chooseTerm("target", targetsAfter(field));
  else chooseTerm(field.name, field.type === "checkbox" && !field.checked ? "" : field.value);
  if (field.matches("[data-alone]:checked")) form().elements.stranger.focus();
});

/** The first tap starts afresh, so that the last targets need not be tapped away. */
function targetsAfter({ value, checked }) {
  const { target } = termsOf(state.panel);
  const isFirst = !state.panel.chosen.target;
  const confirms = isFirst && target.length === 1 && byId("aim").hasAttribute("data-needed");
  if (!checked) return confirms ? target : target.filter((key) => key !== value);
  const adds = !isFirst && byId("aim").hasAttribute("data-several") && !form().querySelector("[data-alone]:checked");
  return adds ? [...target, value] : [value];
}

// What is sent

on("htmx:configRequest", "[data-again]", ({ dataset: { again } }, { detail }) => {
  const audience = again === form()?.dataset.roller ? audienceIn(form()) : choiceOf(again);
  if (audience) detail.formData.set("audience", audience);
}, true);

on("htmx:configRequest", "#roller", (roller, event) => {
  const { elt, verb, formData } = event.detail;
  const isPanel = elt.matches("#roller, [data-declares]");
  const { character } = state;
  const panel = isPanel ? state.panel : opened(roller, state.last[character]?.pick);
  if (verb === "post") change({ sent: isPanel && panel && { character, panel } });
  if (!isPanel && elt.id !== "again") return;
  if (!panel) return event.preventDefault();
  for (const name of [...formData.keys()]) formData.delete(name);
  for (const [name, value] of declared(roller, panel)) formData.append(name, value);
  if (elt.name) formData.set(elt.name, elt.value);
}, true);

// The panel closes, unless the person has gone on with it since.
document.addEventListener("sent", ({ detail }) => {
  if (detail !== form() || !state.sent) return;
  const { character, panel } = state.sent;
  change({ sent: null, last: { ...state.last, [character]: panel } });
  if (state.panel?.chosen === panel.chosen) open(null, form().contains(document.activeElement));
  restBriefly(byId("again"));
});

document.addEventListener("move-saved", ({ detail: { key, pick } }) => {
  change({ panel: null, last: { ...state.last, [key]: { pick, isUnrolled: true } } });
});

if (holder()) change(take(holder(), choiceOf("playing")));

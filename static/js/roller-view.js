// Draws the dock from its state. It remembers nothing, and decides nothing that takes the rules.
import { choiceOf } from "./choices.js";
import { byId } from "./dom.js";
import { defaultOf, fieldsIn, setState } from "./fields.js";
import { morph } from "./morph.js";

const HUSH = { public: "", private: " privately", blind: " blind", secret: " in secret" };
const CHANGES_NO_ODDS = ["note", "faces", "stranger"];
const MOST_IN_TWO_ROWS = 16;

const aheadOf = (form, pick) => form.querySelector(`template[data-for="${CSS.escape(pick)}"]`);
const setText = (element, text) => element.textContent === text || (element.textContent = text);

export const termsOf = ({ opening, chosen }) => ({ ...opening, ...chosen });

/** The panel of a pick as it opens. From then on, no redraw changes its terms. */
export function opened(form, pick) {
  const { name, opening } = aheadOf(form, pick)?.dataset ?? {};
  return name ? { pick, name, opening: JSON.parse(opening), chosen: {}, unfolded: {} } : null;
}

export function audienceIn(form) {
  const chosen = choiceOf(form.dataset.roller);
  return [...form.elements.audience.options].some(({ value }) => value === chosen) ? chosen : form.dataset.audience;
}

export function declared(form, panel, audience = audienceIn(form)) {
  const terms = Object.entries({ ...termsOf(panel), pick: panel.pick, audience });
  return terms.flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
}

function questionOf(...about) {
  const query = new URLSearchParams(declared(...about).filter(([name]) => !CHANGES_NO_ODDS.includes(name)));
  query.set("as", document.body.dataset.viewAs ?? "");
  query.sort();
  return String(query);
}

/** Until the server has said. NaN for a number that only it can read, such as one in Arabic digits. */
function costOf(form, panel) {
  const amounts = [...form.querySelectorAll("[data-pays] .stepper input")].map(({ name }) => Number(termsOf(panel)[name] ?? 0));
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

/** Returns what to ask the server, if the sum and odds on screen are not those of these terms. */
export function draw(state) {
  const form = byId("roller");
  if (!form) return "";
  byId("gone").hidden = state.forms.has(state.character);
  byId("roll-panel").hidden = !state.panel;
  form.querySelector("#roll-go .primary").disabled = !state.panel;
  drawStanding(form);
  // Before the picks are measured: laid out half drawn, the panel would lose its place.
  const question = state.panel ? drawPanel(form, state.panel) : "";
  drawPicks(form, state.panel, state.last[state.character]);
  return question;
}

/** Frames keep the party's rows current, so a pool or a counter needs no new form. */
function drawStanding(form) {
  for (const figure of byId(`party-${form.dataset.roller}`)?.querySelectorAll("[data-figure]") ?? []) {
    for (const old of form.querySelectorAll(`[data-figure=${figure.dataset.figure}]`)) morph(old, figure.cloneNode(true));
  }
  const audience = audienceIn(form);
  Object.assign(byId("privacy"), { textContent: audience, hidden: audience === "public" });
  for (const words of form.querySelectorAll("[data-hush]")) setText(words, HUSH[audience]);
  const hasTurn = document.querySelector("[data-your-turn]")?.dataset.of;
  for (const button of form.querySelectorAll("[data-plays]")) button.toggleAttribute("data-has-turn", button.dataset.plays === hasTurn);
}

function drawPicks(form, panel, last) {
  const again = last && opened(form, last.pick);
  const { traits, verb } = (again && aheadOf(form, again.pick).content.firstElementChild.dataset) ?? {};
  // One tap may roll only what its few words say in full.
  const isPlain = (each) => !termsOf(each).target.length && costOf(form, each) === 0;
  const asksNothing = verb === "Roll" && !/needs-target|asks-cost/.test(traits);
  const isRoutine = asksNothing && !last.isUnrolled && isPlain(again) && isPlain(last);
  const own = again && form.querySelector(`#choosing [data-pick="${again.pick}"]:not(#last)`);
  const words = isRoutine ? again.name + HUSH[audienceIn(form)] : "";
  Object.assign(byId("again"), { hidden: !isRoutine, ariaLabel: `Roll ${words} again` });
  setText(byId("again"), words && `↻ ${words}`);
  byId("last").hidden = !again || isRoutine || Boolean(own);
  byId("last").dataset.pick = again?.pick ?? "";
  setText(byId("last"), again?.name ?? "");
  for (const button of form.querySelectorAll("#choosing [data-pick]")) {
    button.ariaCurrent = button.dataset.pick === panel?.pick ? "true" : null;
    button.toggleAttribute("data-last", button.dataset.pick === again?.pick);
  }
  const chips = [...byId("move-chips").children, ...byId("skill-chips").children];
  for (const chip of chips) chip.hidden = false;
  fit(byId("chips"), chips.filter((chip) => isRoutine || chip !== own));
}

function drawPanel(form, panel) {
  const question = questionOf(form, panel);
  const ahead = aheadOf(form, panel.pick)?.content.firstElementChild;
  const isAsDrawn = ahead && question === questionOf(form, opened(form, panel.pick), form.dataset.audience);
  const isKnown = isAsDrawn || panel.answer?.question === question;
  const preview = (isAsDrawn ? ahead : (panel.answer?.element ?? ahead)) ?? byId("preview").firstElementChild;
  if (preview && !preview.isEqualNode(byId("preview").firstElementChild)) byId("preview").replaceChildren(preview.cloneNode(true));
  form.toggleAttribute("data-stale", !isKnown);

  // A term that is set keeps its field on show, so nothing unseen is sent and nothing is dropped.
  const set = declared(form, panel).flatMap(([name, value]) => (value ? [name, `${name}=${value}`] : []));
  const facts = new Set([...(preview?.dataset.traits.split(" ") ?? []), ...set, ...Object.keys(panel.unfolded)]);
  for (const part of form.querySelectorAll("[data-when]")) {
    part.toggleAttribute("data-off", !part.dataset.when.split(" ").some((fact) => facts.has(fact)));
  }
  for (const part of form.querySelectorAll("[data-unless]")) part.toggleAttribute("data-off", facts.has(part.dataset.unless));
  const terms = { ...termsOf(panel), audience: audienceIn(form) };
  for (const field of fieldsIn(byId("roll-panel"))) fill(field, terms[field.name]);
  setText(byId("what"), aheadOf(form, panel.pick)?.dataset.name ?? panel.name);
  if (byId("kind")) Object.assign(byId("kind"), { value: panel.pick }).hidden = !byId("kind").value;
  byId("roll-options").hidden = !panel.unfolded.options;
  form.querySelector("[data-unfolds=options]").ariaExpanded = String(Boolean(panel.unfolded.options));
  drawTargets(panel, facts);

  const cost = isKnown ? Number(preview.dataset.cost) : costOf(form, panel);
  const verb = preview?.dataset.verb ?? "Roll";
  drawButtons(form, verb, cost, facts);
  // Whether it asks or rolls may turn on what has just been changed.
  const isForeseen = verb === ahead?.dataset.verb && (verb === "Roll" ? cost >= 0 : cost === 0);
  byId("roll-go").ariaDisabled = isKnown || isForeseen ? null : "true";
  return isKnown ? "" : question;
}

function fill(field, value) {
  if (field.id === "kind") return;
  if (value === undefined) setState(field, defaultOf(field));
  else setState(field, field.matches("[type=radio], [type=checkbox]") ? [value].flat().includes(field.value) : value);
}

function drawTargets(panel, facts) {
  const labels = [...byId("targets").querySelectorAll("label")];
  const keeps = (label) => [...panel.opening.target, ...termsOf(panel).target].includes(label.control.value);
  const offered = labels.filter((label) => !label.matches(facts.has("heals") ? "[data-off]" : "[data-off], [data-self]"));
  const side = ["own", "other"].find((each) => facts.has(`at-${each}`));
  const present = offered.filter(({ dataset }) => dataset.side);
  const onThatSide = present.filter(({ dataset }) => dataset.side === side);
  const likely = onThatSide.length ? onThatSide : present;
  const shown = panel.unfolded.others ? offered : likely.slice(0, MOST_IN_TWO_ROWS);
  for (const label of labels) label.hidden = !shown.includes(label) && !keeps(label);
  byId("others").hidden = offered.every((label) => !label.hidden);
  if (!panel.unfolded.others) fit(byId("targets"), shown.filter((label) => !keeps(label)), byId("others"));
  const names = labels.filter(({ control }) => control.checked).map(({ textContent }) => textContent.trim());
  setText(byId("whom"), names.length ? `→ ${names.join(", ")}` : "");
  byId("aim").toggleAttribute("data-several", facts.has("several"));
  byId("aim").toggleAttribute("data-needed", facts.has("needs-target") || facts.has("at-other"));
}

function drawButtons(form, verb, cost, facts) {
  const missing = [...form.querySelectorAll("[data-asks]:not([data-off])")].find(({ dataset }) => !facts.has(dataset.asks));
  const hush = HUSH[audienceIn(form)];
  for (const button of byId("roll-go").children) {
    const own = button.dataset.verb ?? verb;
    const price = cost ? ` · ${cost} SD` : own === "Just talk" ? " · free" : "";
    const words = own === "Roll" && cost ? `Pay ${cost} SD and roll${hush}` : own + hush + price;
    setText(button, missing && !button.dataset.verb ? missing.textContent : words);
    button.disabled = Boolean(missing);
  }
}

/** Hides the last of `spare` until the list takes no more rows than its style sheet allows. */
function fit(list, spare, more = {}) {
  const most = Number(getComputedStyle(list).getPropertyValue("--rows"));
  const rows = () => new Set([...list.querySelectorAll("button, label")].filter((each) => each.offsetParent).map((each) => each.offsetTop)).size;
  while (most && spare.length && rows() > most) [spare.pop().hidden, more.hidden] = [true, false];
}

// Makes an element look like a newer copy of itself, touching only what differs. A control belongs
// to the person until they send it, so no redraw changes or takes away what they chose. Idiomorph
// does the opposite: it makes every field but the focused one hold the server's value.
import { on } from "./dom.js";
import { defaultOf, fieldsIn, isChosen, setState, stateOf } from "./fields.js";
import { afterPress, isPressed } from "./pressing.js";

// What the page, not the server, decides.
const OURS = new Set(["open", "aria-busy", "aria-disabled", "aria-expanded", "data-off", "data-stale"]);

export function morph(old, fresh) {
  const fields = fieldsIn(old).map((field) => ({ field, state: stateOf(field), wasChosen: isChosen(field) }));
  const chosen = fields.filter(({ wasChosen }) => wasChosen);
  const choices = chosen.flatMap(({ field }) => [...(field.selectedOptions ?? (field.checked ? [field] : []))]);
  const focused = document.activeElement;
  morphElement(old, fresh, choices);
  if (focused !== document.activeElement && old.contains(focused)) focused.focus(); // its row has moved
  for (const { field, wasChosen } of fields) if (!wasChosen) setState(field, defaultOf(field));
  for (const { field, state } of chosen) setState(field, state);
}

function morphElement(old, fresh, choices) {
  if (old.hasAttribute("data-keep")) return;
  if (old instanceof HTMLTemplateElement) old.content.replaceChildren(fresh.content);
  if (old.isEqualNode(fresh)) return;
  const isRefused = old.hasAttribute("aria-errormessage");
  for (const { name } of [...old.attributes]) {
    if (isRefused && (name === "aria-invalid" || name === "aria-errormessage")) continue;
    if (!OURS.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!OURS.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, choices);
}

function morphChildren(old, fresh, choices) {
  const spare = [...old.children].filter((child) => !child.hasAttribute("data-refusal"));
  const pairs = [...fresh.childNodes].map((node) => {
    const at = node instanceof Element ? spare.findIndex((child) => isSame(child, node)) : -1;
    return [at < 0 ? null : spare.splice(at, 1)[0], node];
  });
  for (const node of [...old.childNodes]) if (!(node instanceof Element)) node.remove();
  // A choice that has gone stays, marked, so that the form is refused rather than sent with another.
  for (const child of spare) {
    if (child.matches("option, .segments > label") && choices.some((choice) => child.contains(choice))) child.dataset.gone = "";
    else child.remove();
  }
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    while (next && next !== kept && next.matches("[data-refusal], [data-gone]")) next = next.nextSibling;
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
    if (kept) morphElement(kept, node, choices);
  }
}

/** A control is never reused for another purpose, since a finger may be on its way to it. */
function isSame(old, fresh) {
  if (old.tagName !== fresh.tagName) return false;
  if (old.matches("label") && choiceIn(old) !== choiceIn(fresh)) return false;
  const alike = (name) => old.getAttribute(name) === fresh.getAttribute(name);
  // Django numbers a group's ids by position, which says nothing about which choice it is.
  if (old.matches(TICKS)) return alike("name") && alike("value");
  if (old.id || fresh.id) return old.id === fresh.id;
  return (
    ["name", "hx-post", "hx-get", "data-pick"].every(alike) &&
    (!old.matches("button, option") || alike("value")) &&
    (!old.matches(".field") || alike("class"))
  );
}

const TICKS = "[type=radio], [type=checkbox]";
const choiceIn = (label) => label.querySelector(TICKS)?.value;

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    target.removeAttribute("data-stale");
    htmx.process(target);
    return [];
  },
});

// A redraw that was asked for before the latest change is dropped: the next one is on its way.
const changed = new WeakSet();
for (const type of ["input", "redraw"]) on(type, "[hx-swap=morph]", (element) => changed.add(element), true);
on("input", "[hx-swap=morph]", (element) => element.toggleAttribute("data-stale", true), true);
document.addEventListener("htmx:beforeRequest", ({ detail }) => changed.delete(detail.elt));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target } = detail;
  if (changed.has(target)) detail.shouldSwap = false;
  else if (isPressed() && target.matches("[hx-swap=morph]")) {
    // Asked for again rather than kept, since the press may change what it should show.
    detail.shouldSwap = false;
    afterPress(() => htmx.trigger(target, "redraw"));
  }
});

function redrawAll(selector) {
  for (const element of document.querySelectorAll(selector)) htmx.trigger(element, "redraw");
}
document.addEventListener("table-changed", () => redrawAll("[hx-swap=morph][data-follows-table]"));
document.addEventListener("reachable", () => redrawAll("[hx-swap=morph][data-stale]:not(.htmx-request)"));

// Puts what the server pushed onto the page: entries into the feed, panels in their places.
import { byId, parse, tell } from "./dom.js";
import { addEntries } from "./feed.js";
import { morph } from "./morph.js";
import { afterPress } from "./pressing.js";
import { steadily } from "./taps.js";

/** Each panel as the server last drew it. On connecting it sends them all, changed or not. */
const drawn = new Map([...document.querySelectorAll("[data-panel]")].map((panel) => [panel.id, panel.cloneNode(true)]));

export const applyFrame = (html) => afterPress(() => steadily(() => apply(html), { mayBeOwn: true }));

const isNew = (panel) => drawn.has(panel.id) && !drawn.get(panel.id).isEqualNode(panel);
export const hasOtherPanels = (html) => parse(html).some(isNew);

function apply(html) {
  const elements = parse(html);
  const entries = elements.filter((element) => !element.matches("[data-panel], [data-rows]"));
  const panels = freshPanels(elements).filter(isNew);
  panels.forEach(redrawPanel);
  addEntries(entries);
  tell("frame-applied");
  if (panels.some(({ id }) => id === "panel-roller-stamp")) tell("rollers-changed");
  if (panels.some(({ id }) => id === "panel-odds-stamp")) tell("odds-changed");
  // An open tool then asks to be drawn again. The party's rows alone are not worth that.
  if (panels.some(({ id }) => id !== "panel-party") || entries.some((entry) => entry.matches(".notice"))) tell("table-changed");
}

/** A frame has a panel whole, or only what changed in its lists. */
function freshPanels(elements) {
  const fresh = new Map(elements.filter(({ id }) => drawn.has(id)).map((panel) => [panel.id, panel]));
  for (const change of elements.filter((element) => element.matches("[data-rows]"))) {
    const { id } = byId(change.dataset.rows).closest("[data-panel]");
    if (!fresh.has(id)) fresh.set(id, drawn.get(id).cloneNode(true));
    changeRows(fresh.get(id).querySelector(`#${change.dataset.rows}`), change);
  }
  return [...fresh.values()];
}

function changeRows(list, change) {
  const rows = new Map([...list.children, ...change.children].map((row) => [row.id, row]));
  const order = change.dataset.order?.split(" ") ?? [...rows.keys()];
  list.replaceChildren(...order.map((id) => rows.get(id)));
}

function redrawPanel(fresh) {
  const old = byId(fresh.id);
  const hadFocus = old.contains(document.activeElement);
  drawn.set(fresh.id, fresh.cloneNode(true));
  morph(old, fresh);
  htmx.process(old);
  if (hadFocus && !old.contains(document.activeElement)) document.querySelector(".room-controls")?.focus({ preventScroll: true });
}

// Puts what the server pushed onto the page: entries into the feed, panels in their places.
import { byId, parse, tell } from "./dom.js";
import { addEntries } from "./feed.js";
import { morph } from "./morph.js";
import { afterPress } from "./pressing.js";
import { steadily } from "./taps.js";

/** Each panel as the server last drew it. On connecting it sends them all, changed or not. */
const drawn = new Map([...document.querySelectorAll("[data-panel]")].map((panel) => [panel.id, panel.cloneNode(true)]));

export const applyFrame = (html) => afterPress(() => steadily(() => apply(html)));

function apply(html) {
  const elements = parse(html);
  const entries = elements.filter((element) => !element.matches("[data-panel], [data-rows]"));
  const panels = elements
    .map((element) => (element.matches("[data-rows]") ? panelWith([...element.children]) : element))
    .filter((panel) => drawn.has(panel?.id) && !drawn.get(panel.id).isEqualNode(panel));
  panels.forEach(redrawPanel);
  addEntries(entries);
  tell("frame-applied");
  if (panels.some(({ id }) => id === "panel-roller-stamp")) tell("rollers-changed");
  // Tools then ask to be drawn again, which someone else's SD or presence is not worth.
  if (panels.some(({ id }) => id !== "panel-party") || entries.some((entry) => entry.matches(".notice"))) tell("table-changed");
}

/** The panel that these rows belong to, with them in place of its own. */
function panelWith(rows) {
  const panel = [...drawn.values()].find((each) => each.querySelector(`#${rows[0].id}`))?.cloneNode(true);
  for (const row of rows) panel?.querySelector(`#${row.id}`).replaceWith(row);
  return panel;
}

function redrawPanel(fresh) {
  const old = byId(fresh.id);
  const hadFocus = old.contains(document.activeElement);
  drawn.set(fresh.id, fresh.cloneNode(true));
  morph(old, fresh);
  htmx.process(old);
  if (hadFocus && !old.contains(document.activeElement)) document.querySelector(".room-controls")?.focus({ preventScroll: true });
}

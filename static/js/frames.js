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
  const entries = elements.filter((element) => !element.hasAttribute("data-panel"));
  const panels = elements.filter(({ id }) => drawn.has(id)).filter((panel) => !drawn.get(panel.id).isEqualNode(panel));
  const before = rollersRows();
  panels.forEach(redrawPanel);
  addEntries(entries);
  tell("frame-applied");
  // Every page then asks for its roller again, which someone else's SD or presence is not worth.
  const isNews = panels.some(({ id }) => id !== "panel-party") || rollersRows() !== before;
  if (isNews || entries.some((entry) => entry.matches(".notice"))) tell("table-changed");
}

function redrawPanel(fresh) {
  const old = byId(fresh.id);
  const hadFocus = old.contains(document.activeElement);
  drawn.set(fresh.id, fresh.cloneNode(true));
  morph(old, fresh);
  htmx.process(old);
  if (hadFocus && !old.contains(document.activeElement)) document.querySelector(".room-controls")?.focus({ preventScroll: true });
}

/** And the party's conditions, which may sway a roll at their bearer. */
function rollersRows() {
  const rollers = document.querySelectorAll("[data-roller], [name=playing]");
  const rows = [...rollers].map(({ dataset, value }) => byId(`party-${dataset.roller ?? value}`)?.textContent);
  const conditions = [...document.querySelectorAll("#panel-party .condition")].map((each) => each.textContent + each.title);
  return [...rows, ...conditions].join();
}

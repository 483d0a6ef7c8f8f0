// Each module wires itself to the page by listening on the document.
import "./attention.js";
import "./cast.js";
import "./counters.js";
import "./explanation.js";
import "./feed.js";
import "./folds.js";
import "./inputs.js";
import "./held.js";
import "./line.js";
import "./live.js";
import "./picker.js";
import "./pictures.js";
import "./preferences.js";
import "./review.js";
import "./roller.js";
import "./screen.js";
import "./sending.js";
import "./edits.js"; // after sending.js, which must judge a reply first
import "./shortcuts.js";
import "./tool.js";
import "./transfer.js";
import "./tray.js";
import "./turns.js";
import "./typing.js";
import "./whispers.js";
import "./zoom.js";

document.addEventListener("htmx:load", () => document.documentElement.toggleAttribute("data-ready", true), { once: true });

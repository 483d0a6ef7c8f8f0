// Keeps a phone's screen on while the room is open, since a phone that has locked itself hears nothing.
import { byId, on } from "./dom.js";
import { offer, prefers } from "./preferences.js";
import { toast } from "./toasts.js";

// Over plain HTTP there is no `wakeLock`.
const works = "wakeLock" in navigator && matchMedia("(hover: none)").matches;
/** Resolves to the lock, or to nothing. Each change waits for the one before, so no two are held. */
let held = Promise.resolve();

function keepAwake() {
  held = held.then(async (lock) => {
    if (!prefers("awake") || !byId("feed") || document.hidden) return lock?.release();
    return lock && !lock.released ? lock : navigator.wakeLock.request("screen").catch(() => null);
  });
  return held;
}

if (works) {
  // The browser lets go whenever the page is hidden, and Safari may give it only during a tap.
  for (const type of ["visibilitychange", "click", "seat-lost"]) document.addEventListener(type, keepAwake);
  on("change", "[name=awake]", async () => {
    if ((await keepAwake()) === null) toast("The phone would not stay awake. It may be saving its battery.");
  });
  keepAwake();
}
offer("awake", works);

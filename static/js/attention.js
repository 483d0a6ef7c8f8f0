// Whatever waits for this person shows in the tab's title, is announced, and may chime.
import { byId, on } from "./dom.js";
import { prefers } from "./preferences.js";
import { sayAloud } from "./toasts.js";

const campaignName = () => byId("panel-name")?.textContent.trim() ?? "";
const [firstTitle, firstName] = [document.title, campaignName()];
const countWaiting = () => Number(document.querySelector("#panel-waiting [data-waiting]")?.dataset.waiting ?? 0);
const ownTurn = () => document.querySelector("[data-your-turn]")?.dataset.yourTurn;
let [waiting, turn] = [countWaiting(), ownTurn()];
let audio;

function showCount() {
  const title = firstTitle.replace(`${firstName} · Checkroom`, () => `${campaignName()} · Checkroom`);
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

/** Safari lets a page's sound start only during a tap or a key press, on each page afresh. */
function startSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

document.addEventListener("table-changed", () => {
  const [waitingBefore, turnBefore] = [waiting, turn];
  [waiting, turn] = [countWaiting(), ownTurn()];
  showCount();
  const isNewTurn = turn && turn !== turnBefore;
  if (!isNewTurn && waiting <= waitingBefore) return;
  sayAloud(isNewTurn ? "Your turn." : `${waiting} waiting for you.`);
  // One that cannot sound now would sound at the next tap, for nothing.
  if (prefers("sound") && audio?.state === "running") chime();
});

// Hearing it once shows what was switched on.
on("change", "[name=sound]:checked", () => {
  startSound();
  chime();
});

for (const type of ["click", "keydown", "touchend"]) {
  addEventListener(type, () => prefers("sound") && startSound(), true);
}
if (prefers("sound")) startSound();

showCount();

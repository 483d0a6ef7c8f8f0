// The sound that says that something waits.
import { byId, on } from "./dom.js";
import { prefers } from "./preferences.js";

const LATE_MS = 1000;
let audio;

function startSound() {
  audio ??= new AudioContext();
  return audio.state === "running" || audio.resume();
}

export async function chime() {
  if (!prefers("sound")) return;
  const askedAt = performance.now();
  await startSound();
  // A page that may not sound yet is let through by the next tap, when a chime would mean nothing.
  if (performance.now() - askedAt > LATE_MS) return;
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

// Hearing it once shows what was switched on.
on("change", "[name=sound]:checked", chime);

// Safari lets a page's sound start only during a tap or a key press, on each page afresh. A timer
// still counts as that, and lets the tap's own work go first.
for (const type of ["click", "keydown", "touchend"]) {
  addEventListener(type, () => byId("panel-waiting") && prefers("sound") && setTimeout(startSound), true);
}

// Whatever waits for this person shows in the tab's title, is announced, chimes and may notify.
import "./awake.js";
import { chime } from "./chime.js";
import { byId } from "./dom.js";
import { notify, withdrawNotification } from "./notification.js";
import { sayAloud } from "./toasts.js";

const campaignName = () => byId("panel-name")?.textContent.trim() ?? "";
const [firstTitle, firstName] = [document.title, campaignName()];
const countWaiting = () => Number(document.querySelector("#panel-waiting [data-waiting]")?.dataset.waiting ?? 0);
const ownTurn = () => document.querySelector("[data-your-turn]")?.dataset.yourTurn;
/** A card that gathers several things names its newest, since one more does not raise the count. */
const newest = () => [...document.querySelectorAll("[data-newest]")].map(({ dataset }) => dataset.newest);
let [waiting, turn, heard] = [countWaiting(), ownTurn(), newest()];

function showCount() {
  const title = firstTitle.replace(`${firstName} · Checkroom`, () => `${campaignName()} · Checkroom`);
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

document.addEventListener("table-changed", () => {
  const [waitingBefore, turnBefore, heardBefore] = [waiting, turn, heard];
  [waiting, turn, heard] = [countWaiting(), ownTurn(), newest()];
  showCount();
  if (!waiting && !turn) withdrawNotification();
  const isNewTurn = turn && turn !== turnBefore;
  if (!isNewTurn && waiting <= waitingBefore && heard.every((key) => heardBefore.includes(key))) return;
  const news = isNewTurn ? "Your turn." : `${waiting} waiting for you.`;
  sayAloud(news);
  chime();
  notify(news);
});

showCount();

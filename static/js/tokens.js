// One-time tokens. What was sent keeps its token until its outcome is known, through redraws and
// reloads, so that no retry can count twice. After a lost reply, the page asks how it went.
import { randomId, tell } from "./dom.js";
import { request, seat } from "./seat.js";
import { toast } from "./toasts.js";

const ASK_AGAIN_MS = 3000;
const LATE_RETRY_MS = 5000; // whoever was told to tap again may be doing so as the news arrives

const { campaign } = document.body.dataset;
const STORE = `tokens:${seat}`;
const open = new Map(JSON.parse(sessionStorage.getItem(STORE) ?? "[]"));
const save = () => sessionStorage.setItem(STORE, JSON.stringify([...open]));

/** By intent: what to do if it turns out to have gone through. */
const lost = new Map();
let timer;

/** `isRepeat` is false if the token has gone out with other content, which may have been carried out. */
export function takeToken(intent, content) {
  const { token = randomId(), unheard = [] } = open.get(intent) ?? {};
  lost.delete(intent);
  open.set(intent, { token, unheard: [...unheard, content], isUnknown: true });
  save();
  return { token, isRepeat: unheard.every((earlier) => earlier === content) };
}

export function spendToken(intent) {
  open.delete(intent);
  save();
}

/** The last try was refused. The token stays, in case an earlier one is still on its way. */
export function keepToken(intent) {
  const sent = open.get(intent);
  sent?.unheard.pop();
  if (!sent?.unheard.length) return spendToken(intent);
  sent.isUnknown = false;
  save();
}

export function findOut(intent, wentThrough) {
  if (!campaign) return;
  lost.set(intent, wentThrough);
  askAll();
}

/** `{ done }`, or null if the server was not heard. Without a seat there is nobody to ask: `isGone`. */
export async function outcomeOf(token) {
  const reply = await request(`${campaign}receipts/?token=${token}`);
  if (reply?.status === 404) return { isGone: true };
  return reply?.ok ? reply.json().catch(() => null) : null;
}

async function ask(intent, wentThrough) {
  const sent = open.get(intent);
  if (!sent) return lost.delete(intent);
  const outcome = await outcomeOf(sent.token);
  if (outcome?.isGone) lost.delete(intent);
  if (!outcome || lost.get(intent) !== wentThrough || open.get(intent) !== sent) return;
  lost.delete(intent);
  if (outcome.done) {
    toast("Your last tap went through. There is no need to repeat it.", "good");
    tell("went-through", new URLSearchParams(sent.unheard.at(-1)));
    wentThrough();
    setTimeout(() => open.get(intent) === sent && spendToken(intent), LATE_RETRY_MS);
  } else {
    sent.isUnknown = false;
    save();
    toast("Your last tap did not go through, and nothing will be sent later by itself. Tap again: it cannot count twice.");
  }
}

async function askAll() {
  clearTimeout(timer);
  await Promise.all([...lost].map((each) => ask(...each)));
  clearTimeout(timer);
  if (lost.size) timer = setTimeout(askAll, ASK_AGAIN_MS);
}

document.addEventListener("reachable", () => lost.size && askAll());
document.addEventListener("seat-lost", () => sessionStorage.removeItem(STORE));

// Sent by the page before this one, which never heard back.
for (const [intent, { isUnknown }] of open) if (isUnknown) findOut(intent, () => {});

// The current character, and who sees each one's rolls, are kept with the seat on the server. A
// choice holds here from the tap until the server is seen to agree, however slow the link.
import { byId, csrfToken, on } from "./dom.js";
import { request, seat } from "./seat.js";

const RETRY_MS = 2000;
const MOST_FAILURES = 45; // longer than a rate limit lasts

const { campaign, viewAs } = document.body.dataset;
const STORE = `choices:${seat}`;

/** By character key, or “playing”: `value`, and `isSaved` once the server has it. */
const own = new Map(viewAs ? [] : JSON.parse(sessionStorage.getItem(STORE) ?? "[]"));
const remember = () => sessionStorage.setItem(STORE, JSON.stringify([...own].filter(([, { isSaved }]) => !isSaved)));
const stored = (key) => JSON.parse(byId("audiences")?.dataset.chosen ?? "{}")[key];
let isSaving = false;

export const choiceOf = (key) => own.get(key)?.value ?? stored(key);

export function choose(key, value) {
  if (viewAs) return;
  own.set(key, { value });
  remember();
  save();
}

/** One at a time, so that the last choice is the one that stays. */
async function save(failures = 0) {
  const [key, choice] = [...own].find(([, { isSaved }]) => !isSaved) ?? [];
  if (!choice || isSaving) return;
  isSaving = true;
  const [path, fields] = key === "playing" ? ["playing/", { character: choice.value }] : ["audience/", { roller: key, audience: choice.value }];
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  const reply = await request(campaign + path, { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true });
  isSaving = false;
  // One that fails holds here, and is tried again for a while, behind any others.
  if (!reply?.ok) {
    if (own.get(key) === choice && own.delete(key)) own.set(key, choice);
    return void (failures < MOST_FAILURES && setTimeout(save, RETRY_MS, failures + 1));
  }
  choice.isSaved = true;
  remember();
  followServer();
  save();
}

/** A choice may have been made in another tab, or on another device. */
function followServer() {
  for (const [key, { value, isSaved }] of own) if (isSaved && value === stored(key)) own.delete(key);
  for (const radio of document.querySelectorAll("[data-privacy] [name=audience]")) {
    radio.checked ||= radio.value === choiceOf(radio.form.dataset.privacy);
  }
}

on("change", "[data-privacy] [name=audience]", ({ form, value }) => choose(form.dataset.privacy, value));
for (const type of ["frame-applied", "htmx:afterSwap"]) document.addEventListener(type, followServer);
document.addEventListener("reachable", () => save());
document.addEventListener("seat-lost", () => own.clear() ?? remember());

save();

// The current character, and who sees each one's rolls, are kept with the seat on the server. A
// choice holds here from the tap until the server is seen to agree, however slow the link.
import { byId, csrfToken, on, tell } from "./dom.js";

const RETRY_MS = 2000;
const MOST_FAILURES = 45; // longer than a rate limit lasts

const { campaign, viewAs } = document.body.dataset;
const STORE = `choices:${campaign}`;
const AUDIENCES = "[data-privacy] [name=audience]";

/** By character key, or “playing”: `value`, and `isSaved` once the server has it. */
const own = new Map(viewAs ? [] : JSON.parse(sessionStorage.getItem(STORE) ?? "[]"));
const remember = () => sessionStorage.setItem(STORE, JSON.stringify([...own].filter(([, { isSaved }]) => !isSaved)));
const stored = (key) => JSON.parse(byId("audiences")?.dataset.chosen ?? "{}")[key];
let isSaving = false;
let failures = 0;

export const audienceOf = (key) => own.get(key)?.value ?? stored(key);
export const chosenCharacter = () => own.get("playing")?.value;

function choose(key, value) {
  own.set(key, { value });
  remember();
  save();
}

/** One at a time, so that the last choice is the one that stays. */
async function save() {
  const [key, choice] = [...own].find(([, { isSaved }]) => !isSaved) ?? [];
  if (!choice || isSaving) return;
  isSaving = true;
  const [path, fields] = key === "playing" ? ["playing/", { character: choice.value }] : ["audience/", { roller: key, audience: choice.value }];
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  const request = { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true };
  const reply = await fetch(campaign + path, request).catch(() => null);
  isSaving = false;
  // One that fails holds here, and is tried again for a while, behind any others.
  if (!reply?.ok) {
    if (own.get(key) === choice && own.delete(key)) own.set(key, choice);
    if (++failures < MOST_FAILURES) setTimeout(save, RETRY_MS);
    return;
  }
  failures = 0;
  choice.isSaved = true;
  remember();
  followServer();
  save();
}

/** Shows each form's privacy, which may have been chosen in another tab or on another device. */
export function showAudiences(root) {
  for (const radio of root.querySelectorAll(AUDIENCES)) {
    if (radio.checked || radio.value !== audienceOf(radio.form.dataset.privacy)) continue;
    radio.checked = true;
    tell("audience-changed");
  }
}

function followServer() {
  for (const [key, { value, isSaved }] of own) if (isSaved && value === stored(key)) own.delete(key);
  showAudiences(document);
}

on("change", AUDIENCES, ({ form, value }) => choose(form.dataset.privacy, value));
on("change", "[name=playing]", ({ value }) => choose("playing", value));
document.addEventListener("frame-applied", followServer);
document.addEventListener("htmx:afterSwap", () => showAudiences(document));
document.addEventListener("reachable", save);

// An NPC's “Again” is sent from outside its roll form.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  const chosen = elt.dataset.again && audienceOf(elt.dataset.again);
  if (chosen) formData.set("audience", chosen);
}, true);

save();

// Where unsaved edits are kept. Each change is stored as it is made, since a phone gives no warning
// before it drops a page. Tabs that have the same form open share its draft.
//
// A draft ends when the server has it. The page that saved may be gone by then, so the draft notes
// its Save's token, and a later page asks what became of that.
import { seat } from "./seat.js";
import { toast } from "./toasts.js";
import { outcomeOf } from "./tokens.js";

const PREFIX = `draft:${seat}:`;
const RECEIPT_LIFE_MS = 30 * 24 * 3600_000; // as in transfer/clearing.py

export const placeOf = (form) => `draft:${form.dataset.edits}:${form.getAttribute("hx-post")}`;

/**
 * `edits` holds, by control, its `value`, what it held `before`, and what was last `sent` for it without
 * an answer. `save` is the `{ token, values, at }` of a Save whose end is not known.
 */
export const draftAt = (place) => JSON.parse(localStorage.getItem(place)) ?? { edits: {} };

export function changeDraft(place, change) {
  const draft = draftAt(place);
  change(draft.edits, draft);
  if (Object.keys(draft.edits).length) localStorage.setItem(place, JSON.stringify(draft));
  else dropDraft(place);
}

export const dropDraft = (place) => localStorage.removeItem(place);

const ownPlaces = () => Object.keys(localStorage).filter((place) => place.startsWith(PREFIX));
document.addEventListener("seat-lost", () => ownPlaces().forEach(dropDraft));

/** The server has these values. What has been changed since stays. */
export function endSave(place, values) {
  changeDraft(place, (edits, draft) => {
    delete draft.save;
    for (const [key, value] of Object.entries(values)) {
      if (edits[key]?.value === value) delete edits[key];
      else if (key in edits) edits[key] = { value: edits[key].value, before: value };
    }
  });
}

/** Says whether the server could be asked. A Save that it lacks may still be on its way, so stays noted. */
export async function askAfterSave(place) {
  const { save } = draftAt(place);
  if (!save) return true;
  const outcome = await outcomeOf(save.token);
  // Too old to have a receipt. Nearly every Save arrives, and to repeat one could undo a month's edits.
  const isForgotten = Date.now() - save.at > RECEIPT_LIFE_MS;
  if ((outcome?.done || isForgotten) && draftAt(place).save?.token === save.token) endSave(place, save.values);
  return Boolean(outcome);
}

/** Of this seat's drafts for forms that are not open: ends the saved, and says once which are not. */
export function reviewDrafts() {
  const here = [...document.querySelectorAll("[data-edits]")].map(placeOf);
  for (const place of ownPlaces()) {
    if (!here.includes(place)) askAfterSave(place).then((isKnown) => isKnown && remindOf(place));
  }
}

function remindOf(place) {
  changeDraft(place, (edits, draft) => {
    if (!draft.reminder || Object.values(edits).every(({ value, sent }) => value === sent)) return;
    toast(draft.reminder);
    delete draft.reminder;
  });
}

// Where unsaved edits are kept. Each change is stored as it is made, since a phone gives no warning
// before it drops a page. Tabs that have the same form open share its draft.
import { randomId } from "./dom.js";
import { toast } from "./toasts.js";

const PREFIX = "draft:";
const placeOf = (form) => `${PREFIX}${form.dataset.edits}:${form.getAttribute("hx-post")}`;
const read = (place) => JSON.parse(localStorage.getItem(place));
const write = (place, draft) => localStorage.setItem(place, JSON.stringify(draft));

/** `edits` holds, by control, its `value` and what was last `sent` for it without an answer. */
export const draftOf = (form) => read(placeOf(form)) ?? { id: randomId(), edits: {} };

export function changeDraft(form, change) {
  const draft = draftOf(form);
  change(draft.edits, draft);
  write(placeOf(form), draft);
}

export const dropDraft = (form) => localStorage.removeItem(placeOf(form));

/** Clears away drafts that are spent, and says once which have been left unsaved. */
export function reviewDrafts() {
  const here = [...document.querySelectorAll("[data-edits]")].map(placeOf);
  for (const place of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    const { reminder, ...draft } = read(place);
    const edits = Object.values(draft.edits);
    if (!edits.length) localStorage.removeItem(place);
    else if (reminder && !here.includes(place) && edits.some(({ value, sent }) => value !== sent)) {
      toast(reminder);
      write(place, draft);
    }
  }
}

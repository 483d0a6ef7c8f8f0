// Every POST: sent once, with a one-time token, and answered with either a reset or a reason.
import { csrfToken, parse, tell } from "./dom.js";
import { contentOf, noteForReset } from "./fields.js";
import { clearRefusals, showRefusals } from "./refusals.js";
import { restAll } from "./taps.js";
import { clearToasts, toast } from "./toasts.js";
import { findOut, keepToken, spendToken, takeToken } from "./tokens.js";

const UNREACHABLE =
  "The server did not answer, and nothing will be sent later by itself. " +
  "Tap again when you are back online: it cannot count twice.";
const GONE = "That is no longer there, or no longer yours. Reload if the page looks out of date.";
const FAILED = "The server had a problem. Try again in a moment: it cannot count twice.";
const ALREADY_DONE = "That had already gone through, so it was not done again.";
const EARLIER_DONE = "Your earlier tap had gone through, so this one was not sent. Tap again if you meant both.";

/** By the form, or lone button, that is waiting for its answer. */
const underWay = new WeakMap();

const formOf = (element) => element.closest("form") ?? element;
const isEdit = (element) => element.matches("[data-edits]");
const refusalsIn = (xhr) => parse(xhr.responseText).filter((element) => element.matches(".error"));
const wasAlreadyDone = (xhr) => xhr.getResponseHeader("HX-Trigger")?.includes("already-done");

// htmx would queue any tap made while another is under way. Only a corrected edit should follow.
document.addEventListener("htmx:confirm", (event) => {
  const { verb, elt } = event.detail;
  const sending = verb === "post" && underWay.get(formOf(elt));
  if (!sending) return;
  event.preventDefault();
  if (isEdit(elt)) Object.assign(sending, { isSavedAgain: true, button: event.detail.triggeringEvent?.submitter });
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  const { elt, path, formData } = detail;
  detail.headers["X-CSRFToken"] = csrfToken();
  if (elt.hasAttribute("data-quiet")) return;
  // Not by element or content, either of which a redraw may change. But each typed line is its own.
  const intent = elt.closest("[data-queues]") ? `${path} ${formData.get("text")}` : path;
  formData.delete("token");
  const { token, isRepeat } = takeToken(intent, String(new URLSearchParams(formData)));
  formData.set("token", token);
  detail.ticket = { intent, token, isRepeat };
});

// On the request itself, since a frame may have taken the control off the page by its end.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.ticket) follow(elt, xhr, requestConfig.ticket);
  else if (elt.matches("button")) xhr.addEventListener("loadend", () => xhr.status === 200 || explain(elt, xhr));
});

// The page stays while it holds something that this answer does not cover.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr } = event.detail;
  if (xhr.status < 300 && underWay.get(elt)?.hasMoreToSave()) event.preventDefault();
});

function follow(elt, xhr, { intent, isRepeat }) {
  const form = formOf(elt);
  const isWholeForm = elt.matches("form");
  const content = isWholeForm && contentOf(form);
  const isOtherTap = () => wasAlreadyDone(xhr) && !isRepeat;
  const sending = { hasMoreToSave: () => isEdit(elt) && (isOtherTap() || contentOf(form) !== content) };
  const takesMore = form.matches("[data-edits], [data-queues], :has([data-steps])");
  const reset = isWholeForm && !takesMore ? noteForReset(form) : null;
  const wake = takesMore ? null : restAll(form);
  const finish = () => {
    reset?.();
    tell("sent", form);
  };

  underWay.set(form, sending);
  form.setAttribute("aria-busy", "true");
  clearToasts();
  tell("sending");

  xhr.addEventListener("loadend", () => {
    const isDone = xhr.status >= 200 && xhr.status < 300;
    const hasMoreToSave = sending.hasMoreToSave();
    // Until the next page arrives, this one could otherwise be sent again.
    if (isDone && xhr.getResponseHeader("HX-Redirect") && !hasMoreToSave) {
      addEventListener("pagehide", release, { once: true });
      spendToken(intent);
      return tell("sent-and-leaving", form);
    }
    release();
    clearRefusals(form);
    tell("answered", { elt, isDone });
    if (isDone) spendToken(intent);
    if (hasMoreToSave && (sending.isSavedAgain || isOtherTap()) && xhr.status) return form.requestSubmit(sending.button?.form === form ? sending.button : null);
    if (!isDone) return fail();
    if (hasMoreToSave) return toast("Saved, but for what you have changed since. Save again to keep that.", "good");
    if (wasAlreadyDone(xhr)) toast(isRepeat ? ALREADY_DONE : EARLIER_DONE, isRepeat ? "good" : "");
    if (!isOtherTap()) finish();
  });

  function release() {
    underWay.delete(form);
    form.removeAttribute("aria-busy");
    wake?.();
  }

  function fail() {
    explain(form, xhr);
    if (xhr.status >= 400 && xhr.status < 500) return keepToken(intent);
    if (refusalsIn(xhr).length) return; // the server's own words say more than “did not go through”
    findOut(intent, () => sending.hasMoreToSave() || finish());
  }
}

function explain(form, xhr) {
  const refusals = refusalsIn(xhr);
  if (refusals.length) return showRefusals(form, refusals);
  const isUnreachable = xhr.status === 0 || xhr.status > 501;
  toast(isUnreachable ? UNREACHABLE : xhr.status === 404 ? GONE : FAILED);
  if (isUnreachable) tell("unreachable");
}

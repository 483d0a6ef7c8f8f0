// The history, statistics and rules pages: the reader's time zone, and cards overruled there.
import { byId, on, parse, showTimes } from "./dom.js";
import { request } from "./seat.js";
import { toast } from "./toasts.js";

for (const input of document.querySelectorAll("[data-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

on("click", "[data-print]", () => print());

// No frame redraws a card here, so the page asks for the one that the GM has just changed.
document.addEventListener("sent", async ({ detail: control }) => {
  const key = control.getAttribute("hx-post")?.match(/\/rolls\/(\w+)\//)?.[1];
  if (!key || byId("feed")) return;
  const reply = await request(`${document.body.dataset.campaign}history/cards/${key}/`);
  if (!reply?.ok) return toast("That was done. Reload the page to see it.", "good");
  const [card] = parse(await reply.text());
  byId(card.id).replaceWith(card);
  showTimes(card);
  htmx.process(card);
  card.tabIndex = -1;
  card.focus();
});

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  on(failure, ".page :is(a, form)[hx-get]:not([hx-swap=morph])", () => toast("That could not be fetched. Try again."));
}

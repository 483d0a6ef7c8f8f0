// The cast's page, and rows on their way in from a spreadsheet.
import { on, sayChanged } from "./dom.js";

const THEN_OPEN = "then-open";

function pastedRows({ clipboardData }) {
  const text = clipboardData.getData("text/plain");
  return /[\r\n\t]/.test(text.trim()) ? text : "";
}

// A field of one line would run them together into one name.
on("paste", "[data-paste-rows]", (source, event) => {
  const text = pastedRows(event);
  if (!text) return;
  event.preventDefault();
  htmx.ajax("POST", source.dataset.pasteRows, { source, swap: "none", values: { text } });
});

on("paste", "[data-roster] textarea", (area, event) => {
  if (area.value || !pastedRows(event)) return;
  area.form.elements.file.value = "";
  setTimeout(() => area.form.requestSubmit());
});
on("change", "[data-roster] [type=file]", async ({ files: [file], form, dataset }) => {
  if (!file) return;
  const isOwn = (await file.slice(0, 100).text()).replace("\ufeff", "").startsWith(dataset.ownStart);
  dataset.mostBytes = isOwn ? dataset.ownBytes : dataset.usualBytes;
  form.requestSubmit();
});

on("click", "[data-tick]", ({ form, dataset }) => {
  for (const tick of form.querySelectorAll("[name=keys], [name=rows]")) tick.checked = dataset.tick === "all";
  sayChanged(form);
});

on("click", "[data-add-to-note]", ({ form }) => {
  for (const select of form.querySelectorAll("select")) select.value ||= "added";
  sayChanged(form);
});

// A link to the dashboard, where a roll's result shows, that opens a tool there.
on("click", "[data-then-open]", (link) => sessionStorage.setItem(THEN_OPEN, link.dataset.thenOpen));
document.addEventListener("htmx:load", () => {
  const url = sessionStorage.getItem(THEN_OPEN);
  sessionStorage.removeItem(THEN_OPEN);
  if (url && location.pathname === document.body.dataset.campaign) htmx.ajax("GET", url, "#tool");
}, { once: true });

// The field is last in its column, so what it finds would otherwise be out of sight.
on("htmx:afterSwap", "#found", (found) => document.activeElement.closest("#new-npc") && found.scrollIntoView({ block: "nearest" }));

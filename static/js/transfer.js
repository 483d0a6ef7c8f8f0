// Sending a file: one that is too large is refused before it leaves, and a bar shows the rest go.
import { on } from "./dom.js";
import { clearRefusals, showRefusals } from "./refusals.js";

on("htmx:confirm", "[data-upload]", (form, event) => {
  const { files, dataset } = form.elements.file;
  if (!(files[0]?.size > Number(dataset.mostBytes))) return;
  event.preventDefault();
  const message = document.createElement("p");
  Object.assign(message, { className: "error", role: "alert", textContent: dataset.tooLarge });
  message.dataset.field = "file";
  clearRefusals(form);
  showRefusals(form, [message]);
});

on("htmx:xhr:progress", "[data-upload]", (form, { detail }) => {
  if (!detail.total) return;
  Object.assign(form.querySelector("progress"), { hidden: false, max: detail.total, value: detail.loaded });
});

on("htmx:afterRequest", "[data-upload]", (form, { detail }) => {
  form.querySelector("progress").hidden = true;
  // Browsers will not send a file that was mended after it was chosen, so it is chosen afresh.
  if (detail.xhr.responseText.includes('data-field="file"')) form.elements.file.value = "";
});

// A preview must not outlast the file that it was of.
on("input", "[data-upload] [type=file]", ({ form }) => form.querySelector("[data-of-the-file]")?.replaceChildren());

// Choosing a picture sends it at once, and puts its key in the form. All that the field shows is
// drawn from that key, so a draft or a redraw brings the picture back too.
import { csrfToken, on, parse, sayChanged } from "./dom.js";
import { seat } from "./seat.js";

const FIELD = ".picture-input";
const FAILED = "The picture did not get through. Choose it again.";
const { campaign } = document.body.dataset;

/** By field: the request that is under way. */
const uploads = new WeakMap();
/** Forms that were saved while their picture was on its way. */
const savedEarly = new WeakSet();

const keyIn = (field) => field.querySelector("[type=hidden]");

function preview(field) {
  const [{ value }, image] = [keyIn(field), field.querySelector("img")];
  const address = value && `${campaign}pictures/${value}/whole.webp`;
  if (address && image.getAttribute("src") !== address) image.src = address;
  image.hidden = field.querySelector("[data-no-picture]").hidden = !value;
}

function setKey(field, key) {
  keyIn(field).value = key;
  sayChanged(keyIn(field));
}

function say(field, problem) {
  Object.assign(field.querySelector(".error"), { textContent: problem, hidden: !problem });
}

function upload(field, file) {
  uploads.get(field)?.abort();
  if (file.size > Number(field.dataset.mostBytes)) return say(field, field.dataset.tooLarge);
  const [request, body, bar] = [new XMLHttpRequest(), new FormData(), field.querySelector("progress")];
  body.set("use", field.dataset.use);
  body.set("picture", file, "picture"); // its own name could spoil the story
  // Once it has all gone, the bar has no value while the server makes it small.
  request.upload.onprogress = ({ loaded, total }) => (loaded < total ? (bar.value = loaded / total) : bar.removeAttribute("value"));
  request.onloadend = () => {
    uploads.delete(field);
    bar.hidden = true;
    const { form } = keyIn(field);
    const isSaved = savedEarly.delete(form);
    if (request.status !== 200) return say(field, parse(request.responseText).find((each) => each.matches(".error"))?.textContent ?? FAILED);
    setKey(field, JSON.parse(request.responseText).key);
    if (isSaved && form.isConnected) form.requestSubmit();
  };
  request.open("POST", `${campaign}pictures/new/`);
  request.setRequestHeader("X-CSRFToken", csrfToken());
  request.setRequestHeader("Seat", seat);
  request.setRequestHeader("HX-Request", "true"); // so that a refusal is only its message
  request.send(body);
  uploads.set(field, request);
  Object.assign(bar, { hidden: false, value: 0 });
  say(field, "");
}

/** The drawer's, if it has one. */
const foremostField = () => document.querySelector(`#tool ${FIELD}`) ?? document.querySelector(FIELD);

on("click", "[data-choose]", (button) => button.closest(FIELD).querySelector("[type=file]").click());
on("change", `${FIELD} [type=file]`, (input) => {
  if (input.files.length) upload(input.closest(FIELD), input.files[0]);
  input.value = "";
});
on("click", "[data-no-picture]", (button) => {
  const field = button.closest(FIELD);
  uploads.get(field)?.abort();
  say(field, "");
  setKey(field, "");
  field.querySelector("[data-choose]").focus();
});

// Anywhere on the page, since a browser would answer a near miss by leaving it to show the file.
document.addEventListener("dragover", (event) => foremostField() && event.dataTransfer.types.includes("Files") && event.preventDefault());
for (const type of ["drop", "paste"]) {
  document.addEventListener(type, (event) => {
    const [{ files, types }, field] = [event.dataTransfer ?? event.clipboardData, foremostField()];
    // A word processor copies a picture of the words along with them.
    const isText = type === "paste" && types.includes("text/plain") && event.target.matches?.("textarea, input:not([type=file])");
    if (!field || !files.length || isText) return;
    event.preventDefault();
    upload(field, files[0]);
  });
}

on("submit", "form", (form, event) => {
  if (!uploads.has(form.querySelector(FIELD))) return;
  event.preventDefault();
  event.stopPropagation();
  savedEarly.add(form);
}, true);
// Save has been tapped, so whoever leaves now believes that it is done.
window.addEventListener("beforeunload", (event) => [...document.forms].some((form) => savedEarly.has(form)) && event.preventDefault());

// A hidden field keeps its value in the attribute, whoever sets it.
const keys = new MutationObserver((changes) => changes.forEach(({ target }) => preview(target.closest(FIELD))));
document.addEventListener("htmx:load", () => {
  for (const field of document.querySelectorAll(FIELD)) {
    keys.observe(keyIn(field), { attributeFilter: ["value"] });
    preview(field);
  }
});

// A portrait that cannot be fetched leaves its letter.
on("error", ".avatar img", (image) => (image.hidden = true), true);

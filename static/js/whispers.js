// A whisper is a line that begins with /w and a name, so a draft or a recalled line stays one.
// The server says which names there are, and reads the line again when it is sent.
import { byId, on, sayChanged } from "./dom.js";
import { toast } from "./toasts.js";

const COMMAND = /^\/(?:w|whisper)(?: |$)@?/;
const field = byId("line")?.elements.text;
const recipients = () => [...document.querySelectorAll("#panel-recipients button")];

const tidy = (text) => text.normalize("NFC").trimStart().replace(/\s+/g, " ");

/** As `plain` in checks/whispers/addressing.py. */
const plain = (text) =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\p{Pd}|−/gu, "-")
    .replace(/./gu, (letter) => [...letter.toLowerCase()][0]);

/** Those whom the line may be for, and its words after the command and the name. */
function read(line) {
  const command = plain(line).match(COMMAND);
  if (!command) return { words: line };
  const rest = line.slice(command[0].length);
  const typed = plain(rest);
  const endOf = (name) => {
    const gap = typed.startsWith(name) && typed.slice(name.length).match(/^(?:[:,] ?| |$)/);
    return gap ? name.length + gap[0].length : 0;
  };
  const ends = recipients().map((button) => [button, Math.max(...button.dataset.spellings.split("\n").map(endOf))]);
  const found = ends.filter(([, end]) => end);
  return { to: found.map(([button]) => button), words: rest.slice(Math.max(0, ...found.map(([, end]) => end))) };
}

function showReach() {
  if (!field.isConnected) return;
  const { to } = read(tidy(field.value));
  const doubt = to?.length ? "That name fits more than one player" : "Whisper to whom?";
  const reach = to ? (to.length === 1 ? `Only to ${to[0].dataset.label}` : doubt) : "";
  if (byId("reach").textContent !== reach) byId("reach").textContent = reach;
}

/** What has been typed so far is kept, with its line breaks. */
function address(recipient) {
  const [typed, line] = [field.value.normalize("NFC"), tidy(field.value)];
  const opening = line.slice(0, line.length - read(line).words.length).replaceAll(" ", "");
  field.value = recipient.value + typed.replace(new RegExp(`^(?:\\s*\\S){${opening.length}}\\s*`), "");
  field.form.querySelector("[aria-controls=tray]").ariaExpanded = "false";
  sayChanged(field);
  field.focus();
}

if (field) {
  on("click", "#panel-recipients button", address);
  on("click", "[data-answers]", ({ dataset: { answers } }) => {
    const recipient = recipients().find(({ dataset }) => dataset.key === answers);
    if (recipient) address(recipient);
    else toast("They are no longer a player here.");
  });
  // After the line's own script, which also fills and empties the field.
  for (const type of ["input", "keydown", "click", "submit", "answered", "went-through", "frame-applied"]) {
    addEventListener(type, () => setTimeout(showReach), true);
  }
  setTimeout(showReach);
}

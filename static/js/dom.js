export const byId = (id) => document.getElementById(id);

/** The feed's, oldest first and always current. Not all are its children: see far.js. */
export const entries = byId("feed")?.getElementsByClassName("entry");

/** Listens for an event on whatever matches the selector, now or later. */
export function on(type, selector, handle, options) {
  document.addEventListener(
    type,
    (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    },
    options,
  );
}

export function tell(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

/** As if the person had typed in it. */
export const sayChanged = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

export const csrfToken = () => document.querySelector("meta[name=csrf-token]").content;

/** `crypto.randomUUID` is missing over plain HTTP. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The server's HTML as elements. Nothing in it runs. */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

/** Times are written in the reader's own zone, with the date unless it is today and not `data-dated`. */
export function showTimes(root) {
  const today = new Date().toDateString();
  for (const time of root.querySelectorAll("time:empty")) {
    const at = new Date(time.dateTime);
    const dateStyle = at.toDateString() === today && !("dated" in time.dataset) ? undefined : "medium";
    time.textContent = at.toLocaleString([], { dateStyle, timeStyle: "short" });
  }
}

showTimes(document);
document.addEventListener("htmx:afterSwap", () => showTimes(document));

// A desktop's notification, for a page that lies behind another window. It may show on a shared or a
// locked screen, so it says only that something waits.
import { on } from "./dom.js";
import { offer, prefer, prefers } from "./preferences.js";
import { toast } from "./toasts.js";

// An iPhone has none, Android throws on making one, and plain HTTP may not ask.
const works = isSecureContext && "Notification" in window && !/Android/.test(navigator.userAgent) && matchMedia("(hover: hover)").matches;
let shown;

export const withdrawNotification = () => shown?.close();

export function notify(body) {
  if (!works || !prefers("notify") || Notification.permission !== "granted" || document.hasFocus()) return;
  withdrawNotification();
  // With one tag, several tabs show one between them.
  shown = new Notification("Checkroom", { body, tag: "waiting", silent: true });
  shown.onclick = () => window.focus();
}

on("change", "[name=notify]:checked", async () => {
  if ((await Notification.requestPermission()) === "granted") return;
  prefer("notify", "");
  toast("The browser has not allowed notifications. Allow them in its settings for this site, then tick this again.");
});

addEventListener("focus", withdrawNotification);
offer("notify", works);
if (works && prefers("notify") && Notification.permission !== "granted") prefer("notify", "");

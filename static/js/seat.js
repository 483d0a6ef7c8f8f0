// A browser may hold several seats at one table, and a page acts only as the one that it was drawn for.
// So whatever it asks of the server names that seat (see campaigns/browser.py).
export const seat = document.body.dataset.seat ?? "";

/** A `fetch` from this seat. It gives null if the server was not heard. */
export const request = (url, options = {}) => fetch(url, { ...options, headers: { ...options.headers, Seat: seat } }).catch(() => null);

/** A link or a reload cannot name a seat, so a cookie names that of the tab in use. */
export function stayInSeat() {
  document.cookie = `tab_seat=${seat}; path=/; samesite=lax`;
}

for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, stayInSeat, true);
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => xhr.getResponseHeader("HX-Redirect") && stayInSeat());
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers.Seat = seat));

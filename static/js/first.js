// A plain, blocking script, for what must hold from the first paint or cannot wait for the modules.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";

// Until the other scripts have arrived, a form that needs them would reload the page instead.
document.addEventListener("submit", (event) => event.target.matches("[hx-post]:not([method])") && event.preventDefault());

/** How a page reaches its table. The rest is in live.js. */
window.table = {
  /** What the page shows and how far it has read, as a query. */
  place(more = {}) {
    const { role, viewAs } = document.body.dataset;
    const panels = [...document.querySelectorAll("[data-panel]")].map(({ id }) => id.slice("panel-".length));
    const query = new URLSearchParams({ panels, role, ...more });
    const entries = document.getElementById("feed")?.getElementsByClassName("entry");
    if (entries) query.set("after", entries[entries.length - 1]?.id.slice("e-".length) ?? "");
    if (viewAs) query.set("as", viewAs);
    return query;
  },

  openSocket() {
    const { campaign, seat = "" } = document.body.dataset;
    return new WebSocket(`${location.origin.replace("http", "ws")}${campaign}live/?${table.place({ seat })}`);
  },
};

// A socket takes two round trips to open, so the first sets out while the styles and modules are on their way.
document.addEventListener("readystatechange", () => {
  if (!document.body.dataset.campaign) return;
  const [socket, missed] = [table.openSocket(), []];
  socket.onopen = socket.onmessage = socket.onclose = (event) => missed.push(event);
  table.early = { socket, missed };
}, { once: true });

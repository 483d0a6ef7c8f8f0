// A plain, blocking script, for what must hold from the first paint.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";

// Until the other scripts have arrived, a form that needs them would reload the page instead.
document.addEventListener("submit", (event) => event.target.matches("[hx-post]:not([method])") && event.preventDefault());

// What a form holds, and whether its person or the server put it there.
const touched = new WeakSet();

const isTick = (field) => field.type === "radio" || field.type === "checkbox";
export const fieldsIn = (root) => [...root.querySelectorAll("input[name]:not([type=hidden]), select, textarea")];
export const stateOf = (field) => (isTick(field) ? field.checked : field.value);
export const contentOf = (form) => String(new URLSearchParams(new FormData(form)));

export function defaultOf(field) {
  if (!field.options) return isTick(field) ? field.defaultChecked : field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

export function setState(field, state) {
  if (stateOf(field) !== state) field[isTick(field) ? "checked" : "value"] = state;
}

/** Also when the choice was the default itself, which a redraw may change. */
export const isChosen = (field) => touched.has(field) || stateOf(field) !== defaultOf(field);

/** Says whether that changed it. */
function reset(field) {
  const before = stateOf(field);
  touched.delete(field);
  setState(field, defaultOf(field));
  return stateOf(field) !== before;
}

/** What the form holds now. Calling the result resets that, but for what is sticky or retyped since. */
export function noteForReset(form) {
  const sent = fieldsIn(form).map((field) => [field, stateOf(field)]);
  return () => {
    const retyped = sent.filter(([field, state]) => stateOf(field) !== state).map(([{ name }]) => name);
    const spent = sent.map(([field]) => field).filter((field) => !field.closest("[data-sticky]") && !retyped.includes(field.name));
    spent.filter(reset).at(-1)?.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

document.addEventListener("input", (event) => event.isTrusted && touched.add(event.target), true);

"""One tab, in which a form is found, filled in and tapped. Its clock moves only when told to.

It uses no locators, whose script takes longer to load into each page than the page does.
"""

from tests.secrets.routes import ROUTES
from tests.services import wait_for

# Keeps the button, having opened whatever it is folded into.
FILL_IN = """([selector, fields]) => {
  const senders = [...document.querySelectorAll(selector)];
  const sender = senders.find((each) => each.checkVisibility()) ?? senders[0];
  const form = sender?.closest("form");
  const submits = "button:not([type=button], [aria-hidden])";
  let button = sender?.matches("form") ? form.querySelector(submits) : sender;
  for (const control of form?.elements ?? []) {
    const { name, type, value } = control;
    if (!fields[name]) continue;
    const isWanted = fields[name].includes(value);
    if (type === "submit" && sender === form && isWanted) button = control;
    else if (type === "checkbox") isWanted !== control.checked && control.click();
    else if (type === "radio") isWanted && control.click();
    else if (!["submit", "button", "hidden"].includes(type)) {
      control.value = fields[name][0];
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
  for (let fold = button; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  button?.closest(".prompt")?.querySelector(".opens[aria-expanded=false]")?.click();
  window.theButton = button;
  return Boolean(button);
}"""

OPEN_TOOL = """(selector) => {
  const opener = document.querySelector(selector);
  opener?.click();
  return Boolean(opener);
}"""

# Opens the menu that the button is in, and returns its middle unless it is covered.
AIM = """() => {
  if (!theButton.getClientRects().length) theButton.closest("[popover]")?.showPopover();
  theButton.scrollIntoView({ block: "center" });
  const { x, y, width, height } = theButton.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return theButton.contains(document.elementFromPoint(...middle)) && middle;
}"""

SAY_NO_ONCE = """() => {
  const { confirm } = window;
  window.confirm = () => {
    Object.assign(window, { confirm, asked: true });
    return false;
  };
}"""

# What a person can change, what each holds, and what is marked as not saved or not sent.
CONTROLS = """() => [...document.querySelectorAll("input, select, textarea, .unsaved, #unsent *")]
  .filter(({ type }) => type !== "hidden")
  .map(({ name, value, checked, hidden }) => [name, value, checked, hidden])"""


def until(condition):
    wait_for(condition, seconds=15)


class Tab:
    def __init__(self, page, scene, name, form):
        self.page, self._scene, self._form = page, scene, form
        self._fields = scene.fill(ROUTES[name].form if form.fields is None else form.fields)
        self._sender = f'[hx-post="{scene.url(name)}"]:not(#again, [data-declares])'
        self._opener = form.tool and f'[hx-get^="{scene.url(form.tool)}"]'

    def open(self):
        self.page.goto(self._scene.url(self._form.page, key=self._form.of))
        assert self.fill_in(), "the row's page does not have this form"

    def fill_in(self, **instead):
        """False if the page does not offer the form."""
        self._open_tool()
        if self._sender.startswith(f'[hx-post="{self._scene.url("roll")}"]'):
            self.page.evaluate(OPEN_TOOL, ".abilities > button")
        lists = {n: v if isinstance(v, list) else [v] for n, v in self._fields.items()}
        lists |= {name: [value] for name, value in instead.items()}
        if file := lists.pop("file", None):
            file[0].seek(0)
            upload = {"name": file[0].name, "mimeType": "text/json", "buffer": file[0].read()}
            self.page.locator("[type=file]").set_input_files(upload)
        texts = {name: list(map(str, values)) for name, values in lists.items()}
        return self.page.evaluate(FILL_IN, [self._sender, texts])

    def tap(self):
        """Each is a single click to the page, as each half of a double tap is on an iPhone."""
        self.text_when_tapped = self.text()
        self._middle = self.page.evaluate(AIM)
        assert self._middle, "the button has gone, or is covered"
        self.page.mouse.click(self._middle[0] - 11, self._middle[1])

    def tap_again_220_ms_later(self):
        self.page.clock.run_for(220)
        self.page.mouse.click(self._middle[0] + 11, self._middle[1])

    def is_asked_and_says_no(self):
        self.page.evaluate(SAY_NO_ONCE)
        self.tap()
        return self.page.evaluate("'asked' in window")

    def open_untouched(self):
        self.page.goto(self._scene.url(self._form.page))
        self._open_tool()

    def _open_tool(self):
        is_shut = self._opener and self.has("#tool[hidden]")
        if is_shut and self.page.evaluate(OPEN_TOOL, self._opener):
            until(lambda: self.has("#tool:not([hidden])"))

    def keeps_a_draft(self):
        return self.page.evaluate("Object.keys(localStorage).some((key) => /^draft:/.test(key))")

    def controls(self):
        return self.page.evaluate(CONTROLS)

    def has(self, selector):
        return self.page.evaluate("(each) => Boolean(document.querySelector(each))", selector)

    def text(self):
        return " ".join(self.page.evaluate("document.body.innerText").split())

    def shows(self, text):
        until(lambda: text in self.text())

    def finds_itself(self, *states):
        """The badge is in one of these states, on a page that has one."""
        others = "".join(f":not([data-state={state}])" for state in states)
        until(lambda: not self.has(f"#connection{others}"))

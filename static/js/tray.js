// The dice tray: its buttons build a formula in the line, with no keyboard.
import { on, sayChanged } from "./dom.js";
import { toast } from "./toasts.js";

// The buttons work on the formula, and leave what follows it: words, or a # outside a label.
const ENDING = /^((?:\[[^\]]*\]|.)*?)((?:(?<=[\d%)\]][a-z!]*)\s+(?!d[\d%])\p{L}|[#＃]).*)?$/isu;
// Words with no formula before them become its comment. A roll's command stays in front.
const WORDS = /^\s*((?:[/!]\w+\s+)?)(?!d[\d%]|df\b|(?:adv|dis)\w*\s+\d*d\d)([\p{L}"“'‘*].*)$/isu;
const WHISPER = /^\s*\/(w|whisper)\b/i;

on("click", "[data-term]", ({ form, dataset: { term } }) => {
  const { text } = form.elements;
  if (term && WHISPER.test(text.value)) return toast("A whisper rolls no dice. Send it or clear it first.");
  text.value = term && withTerm(text.value, term);
  sayChanged(text);
});

// At once, since a tray that closed with the reply could do so under a finger.
on("submit", "#line", (line) => (line.querySelector("[aria-controls=tray]").ariaExpanded = "false"), true);

function withTerm(line, term) {
  const [, formula, ending = ""] = line.replace(WORDS, "$1# $2").match(ENDING);
  const changed = term.startsWith("d") ? withDie(formula, term) : withBonus(formula, term);
  return `${changed.trimEnd()} ${ending.trim()}`.trim();
}

function withDie(formula, die) {
  const same = new RegExp(`(^|\\+|(?<!-\\s*) )(\\d*)${die}(?!\\w)`);
  if (same.test(formula)) return formula.replace(same, (_, lead, count) => `${lead}${Number(count || 1) + 1}${die}`);
  const isOpen = /^\s*([/!]\w+\s*)?$|[+-]\s*$/.test(formula);
  return isOpen ? `${formula.trimEnd()} 1${die}`.trimStart() : `${formula.trimEnd()}+1${die}`;
}

function withBonus(formula, term) {
  const [, dice, bonus = "0"] = formula.trimEnd().match(/^(.*?)([+-]\d+)?$/);
  const sum = Number(bonus) + (term === "+1" ? 1 : -1);
  return dice + (sum > 0 ? `+${sum}` : sum || "");
}

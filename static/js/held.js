import { toast } from "./toasts.js";

document.addEventListener("dice-sent-as-chat", () => {
  toast("That was sent as chat. To roll it, put # before the words: 2d6+3 # damage", "good");
});

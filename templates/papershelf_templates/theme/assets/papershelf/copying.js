import { element } from "./dom.js";

const CONFIRMATION_MS = 2000;

/** A button that copies `text`. Where the clipboard cannot be written, it calls `select` instead. */
export function copyButton(label, text, select) {
  const button = element("button", { type: "button", ariaLive: "polite" }, label);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
    } catch {
      select();
    }
  });
  return button;
}

// The switch between light and dark. The header has already applied the reader's last choice.

const button = document.querySelector(".ps-scheme");
const { dataset } = document.body;
const isDark = () => dataset.mdColorScheme === "slate";

button.hidden = false;
button.ariaPressed = isDark();
button.addEventListener("click", () => {
  dataset.mdColorScheme = isDark() ? "default" : "slate";
  button.ariaPressed = isDark();
  __md_set("scheme", dataset.mdColorScheme);
});

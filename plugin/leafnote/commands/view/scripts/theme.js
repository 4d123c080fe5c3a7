// Light or dark: the system's choice, until the button says otherwise.

const THEME_KEY = "leafnote-theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Some browsers give a local file no storage.
  }
}

function startTheme() {
  const system = () => (systemDark.matches ? "dark" : "light");
  let choice = withStorage((storage) => storage.getItem(THEME_KEY));
  const apply = () => {
    document.documentElement.dataset.theme = choice || system();
    byId("theme").ariaPressed = (choice || system()) === "dark";
  };
  byId("theme").addEventListener("click", () => {
    const next = (choice || system()) === "dark" ? "light" : "dark";
    choice = next === system() ? "" : next;
    withStorage((storage) => storage.setItem(THEME_KEY, choice));
    apply();
  });
  systemDark.addEventListener("change", apply);
  apply();
}

// The buttons that narrow the tree and the search to one layer, or to the notes in one state.

let filter = null;
const passesFilter = (note) => !filter || filter(note);

const clearFilter = () => byId("filters").firstChild.click();

function startFilters() {
  const byLayer = layers.length > 1 ? layers.map((layer) => [`layer_${layer}`, (note) => note.layer === layer]) : [];
  const byState = Object.entries(STATES).map(([state, test]) => [`state_${state}`, test]);
  const choices = [...byLayer, ...byState].filter(([, test]) => liveNotes.some(test) && !liveNotes.every(test));
  if (!choices.length) return;
  const buttons = [["filter_all", null], ...choices].map(([key, test]) => {
    const count = test ? liveNotes.filter(test).length : liveNotes.length;
    const button = element("button", { class: "chip", "aria-pressed": !test }, say(key), span("quiet", `${count}`));
    button.addEventListener("click", () => {
      filter = test;
      for (const other of buttons) other.ariaPressed = other === button;
      search();
    });
    return button;
  });
  byId("filters").append(...buttons);
}

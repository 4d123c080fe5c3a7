// The heading, the keys that work everywhere, and the start of each part.

const sectionCount = memory.notes.filter(isRule).length;

/** Every command here runs as it stands. With a tree alone there is no layer to save to, and so no cap. */
function firstSteps() {
  const keys = memory.caps.length ? ["start_tell", "start_add", "start_learn"] : ["start_init"];
  return element(
    "section",
    { id: "start", class: "card", "aria-labelledby": "start-title" },
    element("h2", { id: "start-title" }, say("start")),
    sectionCount && element("p", {}, say("start_rules")),
    element("ul", { class: "how" }, keys.map((key) => element("li", {}, sayWithCode(key)))),
  );
}

function drawHeading() {
  document.title = byId("title").textContent = say("title", { name: memory.project });
  const counts = { notes: liveNotes.length - sectionCount, sections: sectionCount, leaves: memory.leaves.length };
  const held = Object.entries(counts).filter(([, count]) => count).map(([key, count]) => say(key, { count }));
  byId("summary").textContent = [...held, say("as_of", { date: memory.today })].join(" · ");

  const notice = (classes, key, values) => element("p", { class: classes }, sayWithCode(key, values));
  const own = memory.notes.filter(isOwn);
  const notices = [
    own.length && notice("notice warn", "holds_own", { count: own.length }),
    !own.length && memory.candidates.length && notice("notice warn", "holds_candidates"),
    memory.problems && notice("notice warn", "problems", { count: memory.problems }),
    !hasNotes && firstSteps(),
    ["stub", "workspace"].includes(memory.origin) && notice("notice", `tree_${memory.origin}`),
  ];
  byId("notices").append(...notices.filter(Boolean));
}

function onKey(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/" && event.target !== searchBox) {
    if (reader.matches(":modal")) closeReader();
    searchBox.focus();
    searchBox.select();
  } else if (event.key === "Escape" && reader.open) closeReader();
  else if (event.key === "Escape" && searchBox.value) clearSearch();
  else return;
  event.preventDefault();
}

startTheme();
drawHeading();
startFilters();
startOverview();
startTree();
startSearch();
startReader();
document.addEventListener("keydown", onKey);
document.querySelector(".skip").addEventListener("click", () => reader.open && hideReader());

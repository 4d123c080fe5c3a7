// The heading, the keys that work everywhere, and the start of each part.

function drawHeading() {
  document.title = byId("title").textContent = say("title", { name: memory.project });
  byId("summary").textContent = [
    say("notes", { count: liveNotes.filter((note) => !isRule(note)).length }),
    say("leaves", { count: memory.leaves.length }),
    say("as_of", { date: memory.today }),
  ].join(" · ");

  const notice = (classes, key, values) => element("p", { class: classes }, sayWithCode(key, values));
  const own = memory.notes.filter((note) => ["private", "personal"].includes(note.layer));
  const notices = [
    own.length && notice("notice warn", "holds_own", { count: own.length }),
    memory.problems && notice("notice warn", "problems", { count: memory.problems }),
    ["stub", "workspace"].includes(memory.origin) && notice("notice", `tree_${memory.origin}`),
    !liveNotes.length && notice("notice", "empty"),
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

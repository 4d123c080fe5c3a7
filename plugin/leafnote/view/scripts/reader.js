// The reader: one note, or one leaf's label, in full.

const reader = byId("reader");
const narrow = matchMedia("(width < 60rem)"); // page.css holds the same width.
let cameFrom = null;

const readerTitle = (text) => element("h2", { id: "reader-title", tabindex: -1 }, text);
const bodyText = (text) => text.trim() && element("p", { class: "body", dir: "auto" }, text);
const chipList = (things, draw) => things.length && element("ul", { class: "chips" }, things.map(draw).map(item));
const wordList = (texts) => chipList(texts, (text) => span("word", text));
const codeList = (texts) => chipList(texts, (text) => element("code", {}, text));

function leafChip(path) {
  const leaf = leafAt.get(path);
  return opener(leaf, { class: "chip", title: path }, mark(leaf), span("name", path), coreBadge(leaf));
}

function facts(note) {
  const left = note.expires && !note.archived ? ` · ${timeLeft(note)}` : "";
  const fields = {
    leaves: chipList(note.leaves, leafChip) || say("unassigned"),
    created: note.created,
    expires: note.expires ? note.expires + left : say("no_expiry"),
    recalls: note.recalls ? say("recalls", { count: note.recalls }) : say("not_recalled"),
    tags: wordList(note.tags),
    cues: wordList(note.cues),
    paths: codeList(note.paths),
    commands: codeList(note.commands),
    path: note.path,
  };
  const pair = ([key, value]) => (value ? [element("dt", {}, say(`field_${key}`)), element("dd", {}, value)] : []);
  return element("dl", {}, Object.entries(fields).flatMap(pair));
}

/** The commands that change a note. A name that a shell would not take as one plain word gets none. */
function commands(note) {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(note.name)) return null;
  const keys = note.archived ? ["to_restore"] : ["to_edit", ...(note.expires ? ["to_promote"] : [])];
  return element("footer", {}, keys.map((key) => quiet(sayWithCode(key, { name: note.name }))));
}

function notePage(note) {
  const badges = [
    note.archived && say("archived"),
    note.automatic && say("automatic"),
    note.only_for && say("only_for", { name: note.only_for }),
  ];
  const kind = [mark(note), say(`type_${note.type}`), ...badges.map((text) => text && span("badge", text))];
  return [
    element("p", { class: "kind quiet" }, kind),
    readerTitle(note.name),
    element("p", { class: "description", dir: "auto" }, note.description),
    bodyText(note.body),
    facts(note),
    commands(note),
  ];
}

function leafPage(leaf) {
  const notes = notesIn(leaf);
  const chip = (note) => noteChip(note, leaf.path);
  return [
    element("p", { class: "kind quiet" }, mark(leaf), say(leaf.in_core ? "core_leaf" : "leaf")),
    readerTitle(leaf.path),
    leaf.in_core && quiet(say("core_explained")),
    leaf.label.trim() && element("h3", {}, say("field_label")),
    bodyText(leaf.label),
    element("h3", {}, say("field_notes")),
    notes.length ? foldedList("chips", notes, UNFOLD_STEP, chip) : quiet(say("no_notes")),
  ];
}

function showReader() {
  if (narrow.matches) reader.showModal();
  else reader.show();
}

function read(button) {
  const subject = subjectOf.get(button);
  if (!reader.contains(button)) cameFrom = button;
  byId("reading").replaceChildren(...(isLeaf(subject) ? leafPage(subject) : notePage(subject)).filter(Boolean));
  if (!reader.open) showReader();
  reader.scrollTop = 0;
  byId("reader-title").focus({ preventScroll: true });
  choose(subject);
}

function closeReader() {
  reader.close();
  choose(null);
  // A new search may have replaced the button that opened the reader.
  (cameFrom.isConnected ? cameFrom : searchBox).focus();
}

function startReader() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (subjectOf.has(button)) read(button);
  });
  byId("close").addEventListener("click", closeReader);
  reader.addEventListener("cancel", closeReader);
  reader.addEventListener("click", (event) => {
    const onBackdrop = event.target === reader && event.offsetX < 0;
    if (onBackdrop) closeReader();
  });
  narrow.addEventListener("change", () => {
    if (!reader.open) return;
    reader.close();
    showReader();
  });
}

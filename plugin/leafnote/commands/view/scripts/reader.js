// The reader: one note, or one leaf's label, in full.

const reader = byId("reader");
let cameFrom = null;

const readerTitle = (text) => element("h2", { id: "reader-title", tabindex: -1 }, text);
const chipList = (things, draw) => things.length && element("ul", { class: "chips" }, things.map(draw).map(item));
const wordList = (texts) => chipList(texts, (text) => span("word", text));
const codeList = (texts) => chipList(texts, (text) => element("code", {}, text));

/** markup.py made this HTML, and escaped whatever HTML the text held. */
function bodyOf({ html }) {
  const body = Object.assign(element("div", { class: "body", dir: "auto" }), { innerHTML: html });
  for (const link of body.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return html && body;
}

/** Rendering drops what it takes for Markdown, such as the signs of a diff and the indentation outside a code block. */
function sourceOf({ body }) {
  const isPlain = !/[*`#>|~[]|^[\s+-]/m.test(body);
  return !isPlain && element("details", {}, element("summary", {}, say("source")), element("pre", {}, body));
}

function leafChip(path) {
  const leaf = leafAt.get(path);
  return opener(leaf, { class: "chip", title: path }, mark(leaf), span("name", path), coreBadge(leaf));
}

function facts(note) {
  const left = note.expires && !note.archived ? ` · ${timeLeft(note)}` : "";
  const fields = {
    leaves: chipList(note.leaves, leafChip) || (!isRule(note) && say("unassigned")),
    created: note.created,
    expires: note.expires ? note.expires + left : !isRule(note) && say("no_expiry"),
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

/** The words that name a note on a command line. */
function shellName({ name, layer }) {
  const quoted = /^[\p{L}\p{N}_.-]+$/u.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  const isShared = memory.notes.some((other) => other.name === name && other.layer !== layer);
  return [isShared && `--layer ${layer}`, name.startsWith("-") && "--", quoted].filter(Boolean).join(" ");
}

function commandKeys(note) {
  if (note.archived) return ["to_restore"];
  if (isRule(note)) return [note.muted ? "to_unmute" : "to_mute"];
  return [note.muted && "to_unmute", note.expires && "to_promote", "to_edit", "to_archive"].filter(Boolean);
}

function commands(note) {
  const lines = commandKeys(note).map((key) => quiet(sayWithCode(key, { name: shellName(note) })));
  return element("div", { class: "commands" }, lines);
}

/** Why the note may no longer be true. */
function warnings(note) {
  const warning = (...children) => element("div", { class: "notice warn" }, ...children);
  const named = liveNotes.filter((other) => other.name === note.contradicted_by && other !== note);
  const rival = named.find((other) => other.layer === note.layer) ?? named[0];
  const contradiction = sayWithCode("contradicted_by", { name: note.contradicted_by });
  return [
    ...note.gone.map(({ path, now }) => warning(sayWithCode(now ? "file_renamed" : "file_deleted", { path, now }))),
    note.contradicted_by && warning(contradiction, rival && noteChip(rival)),
  ];
}

function notePage(note) {
  const isRepeated = note.body.replace(/\s+/g, " ").startsWith(note.description.replace(/…$/, ""));
  const badges = [
    layers.length > 1 && !isRule(note) && say(`layer_${note.layer}`),
    note.muted && say("state_muted"),
    note.archived && say("archived"),
    note.automatic && say("automatic"),
    note.only_for && say("only_for", { name: note.only_for }),
  ];
  const kind = [mark(note), say(`type_${note.type}`), ...badges.map((text) => text && span("badge", text))];
  return [
    element("p", { class: "kind quiet" }, kind),
    readerTitle(note.name),
    !isRepeated && element("p", { class: "description", dir: "auto" }, note.description),
    ...warnings(note),
    commands(note),
    bodyOf(note),
    sourceOf(note),
    facts(note),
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
    bodyOf(leaf),
    element("h3", {}, say("field_notes")),
    notes.length ? foldedList("chips", notes, UNFOLD_STEP, chip) : quiet(say("no_notes")),
  ];
}

function showReader() {
  if (narrow.matches) reader.showModal();
  else reader.show();
}

/** What follows `#` in the address while a note or leaf is open, so that Back, a reload and a bookmark work. */
function addressOf(subject) {
  const kind = isLeaf(subject) ? "leaf" : subject.archived ? "archived" : "note";
  return `#${kind}=${encodeURIComponent(subject.ref ?? subject.path).replaceAll("'", "%27")}`;
}

function followAddress() {
  const subject = subjects.find((one) => addressOf(one) === location.hash);
  if (subject) read(subject);
  else if (reader.open) hideReader();
}

function read(subject) {
  byId("reading").replaceChildren(...(isLeaf(subject) ? leafPage(subject) : notePage(subject)).filter(Boolean));
  if (!reader.open) showReader();
  reader.scrollTop = 0;
  byId("reader-title").focus({ preventScroll: true });
  choose(subject);
}

function hideReader() {
  reader.close();
  choose(null);
  // A new search may have replaced the button that opened the reader, and after a reload there was none.
  (cameFrom?.isConnected ? cameFrom : searchBox).focus();
}

function closeReader() {
  history.pushState(null, "", "#");
  hideReader();
}

function startReader() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const subject = subjectOf.get(button);
    if (!subject) return;
    if (!reader.contains(button)) cameFrom = button;
    if (addressOf(subject) !== location.hash) history.pushState(null, "", addressOf(subject));
    read(subject);
  });
  addEventListener("popstate", followAddress);
  followAddress();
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

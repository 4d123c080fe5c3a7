// The reader: one note, or one leaf's label, in full.

const reader = byId("reader");
let cameFrom = null;

const readerTitle = (text) => element("h2", { id: "reader-title", tabindex: -1 }, text);
const chipList = (things, draw) => things.length && element("ul", { class: "chips" }, things.map(draw).map(item));
const wordList = (texts) => chipList(texts, (text) => span("word", text));
const codeList = (texts) => chipList(texts, (text) => element("code", {}, text));

/** page.py made this HTML, and escaped whatever HTML the text held. */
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

const repeats = (note) => note === sentNote(note.name) && repeated.get(note.name);

function facts(note) {
  const left = note.expires && !note.archived ? ` · ${timeLeft(note)}` : "";
  const fields = {
    leaves: chipList(note.leaves, leafChip) || (!isRule(note) && say("unassigned")),
    created: note.created,
    expires: note.expires ? note.expires + left : !isRule(note) && say("no_expiry"),
    recalls: note.recalls ? say("recalls", { count: note.recalls }) : say("not_recalled"),
    repeated: repeats(note) && say("recalls", { count: repeats(note) }),
    tags: wordList(note.tags),
    cues: wordList(note.cues),
    paths: codeList(note.paths),
    commands: codeList(note.commands),
    path: note.path,
  };
  const pair = ([key, value]) => (value ? [element("dt", {}, say(`field_${key}`)), element("dd", {}, value)] : []);
  return element("dl", {}, Object.entries(fields).flatMap(pair));
}

/** The words that name a note on a command line. `mute` and `unmute` go by the name alone. */
function shellName(note, takesLayer) {
  const others = takesLayer ? namesakes(note) : [];
  // In a monorepo two folders of the team may hold one name.
  const hasTwin = others.some((other) => other.layer === note.layer && other.archived === note.archived);
  const name = hasTwin ? note.path : note.name;
  const quoted = /^[\p{L}\p{N}_./-]+$/u.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  const isShared = others.some((other) => other.layer !== note.layer);
  return [isShared && `--layer ${note.layer}`, name.startsWith("-") && "--", quoted].filter(Boolean).join(" ");
}

function canShare(note) {
  const isTaken = namesakes(note).some((other) => other.layer === "team" && !other.archived);
  return note.layer === "private" && memory.caps.some((cap) => cap.layer === "team") && !isTaken;
}

function commandKeys(note) {
  if (note.archived) return note.evicted ? ["to_restore", "to_archive"] : ["to_restore"];
  if (isRule(note)) return [note.muted ? "to_unmute" : "to_mute"];
  const sometimes = [note.muted && "to_unmute", note.expires && "to_promote", canShare(note) && "to_share"];
  return [...sometimes.filter(Boolean), "to_edit", "to_archive"];
}

function commands(note) {
  const line = (key) => quiet(sayWithCode(key, { name: shellName(note, !key.endsWith("mute")) }));
  return element("div", { class: "commands" }, commandKeys(note).map(line));
}

/** When the note is sent, if that is not as usual. */
function delivery(note) {
  const notice = (...children) => element("div", { class: "notice" }, ...children);
  if (note.overridden_by) {
    const other = namesakes(note).find((one) => one.layer === note.overridden_by && !one.archived && !one.only_for);
    return notice(say("overridden_explained", { layer: say(`layer_${note.overridden_by}`) }), other && noteChip(other));
  }
  if (note.evicted) return notice(say("evicted_explained"));
  if (note.archived) return notice(say("archived_explained"));
  const isHeldBack = note.muted || note.only_for || isExpired(note);
  return note.always && !isHeldBack && notice(say(isRule(note) ? "always_rule_explained" : "always_explained"));
}

/** Why the note may no longer be true. */
function warnings(note) {
  const warning = (...children) => element("div", { class: "notice warn" }, ...children);
  const rival = sentNote(note.contradicted_by);
  const contradiction = sayWithCode("contradicted_by", { name: note.contradicted_by });
  return [
    ...note.gone.map(({ path, now }) => warning(sayWithCode(now ? "file_renamed" : "file_deleted", { path, now }))),
    note.contradicted_by && warning(contradiction, rival && noteChip(rival)),
  ];
}

function kindOf(subject) {
  if (isLeaf(subject)) return [mark(subject), say(subject.in_core ? "core_leaf" : "leaf")];
  const more = [
    isRetired(subject) && say("archived"),
    subject.automatic && say("automatic"),
    subject.only_for && say("only_for", { name: subject.only_for }),
  ];
  const team = subject.layer === "team" && memory.notes.some(isOwn) ? [span("badge", say("layer_team"))] : [];
  const badges = [...team, ...noteBadges(subject), ...more.filter(Boolean).map((text) => span("badge", text))];
  return [mark(subject), say(`type_${subject.type}`), ...badges];
}

function notePage(note) {
  const isRepeated = note.body.replace(/\s+/g, " ").startsWith(note.description.replace(/…$/, ""));
  return [
    readerTitle(note.name),
    !isRepeated && element("p", { class: "description", dir: "auto" }, note.description),
    delivery(note),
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
    readerTitle(leaf.path),
    leaf.in_core && quiet(say("core_explained")),
    leaf.label.trim() && element("h3", {}, say("field_label")),
    bodyOf(leaf),
    element("h3", {}, say("field_notes")),
    notes.length ? foldedList("chips", notes, UNFOLD_STEP, chip) : quiet(say("no_notes")),
  ];
}

/** The tree's rows move when it makes room for the reader. The button that was pressed stays at its height. */
function keepingPlace(change) {
  const top = () => cameFrom?.getClientRects()[0]?.top;
  const before = top();
  change();
  scrollBy(0, top() - before || 0);
}

function showReader() {
  if (narrow.matches) reader.showModal();
  else reader.show();
}

/** What follows `#` in the address while a note or leaf is open, so that Back, a reload and a bookmark work. */
function addressOf(subject) {
  const kind = isLeaf(subject) ? "leaf" : subject.archived ? "archived" : "note";
  const first = isLeaf(subject) ? null : memory.notes.find((note) => note.name === subject.name);
  const key = subject === first ? subject.name : [subject.layer, subject.path].filter(Boolean).join(":");
  return `#${kind}=${encodeURIComponent(key).replaceAll("'", "%27")}`;
}

function followAddress() {
  const subject = location.hash && subjects.find((one) => addressOf(one) === location.hash);
  if (subject) read(subject);
  else if (reader.open) hideReader();
}

function read(subject) {
  byId("reading").replaceChildren(...(isLeaf(subject) ? leafPage(subject) : notePage(subject)).filter(Boolean));
  byId("kind").replaceChildren(...kindOf(subject));
  if (!reader.open) keepingPlace(showReader);
  byId("reading").scrollTop = 0;
  byId("reader-title").focus({ preventScroll: true });
  choose(subject);
}

function hideReader() {
  keepingPlace(() => reader.close());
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

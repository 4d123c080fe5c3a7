// The cards beside the tree: what waits, caps, expiry, recalls and the archive.

const LINES_SHOWN = 5;
const CANDIDATES_SHOWN = 3;
const CHIPS_SHOWN = 8;
const WEEKS = 13; // Feedback lasts 90 days by default. One more column takes whatever is later.
const DAY = 24 * 60 * 60 * 1000;

const shortDate = dateFormat({ month: "short", day: "numeric" });
const dateIn = (days) => shortDate.format(Date.parse(memory.today) + days * DAY);
const meter = (type, share) => element("span", { class: `meter ${type}`, "--share": Math.min(1, share) });

const how = (key) => element("p", { class: "quiet how" }, sayWithCode(key));

function card(key, count, ...children) {
  const title = element("h2", { id: `${key}-title` }, say(key));
  const head = element("div", { class: "card-head" }, title, count && span("quiet", say("notes", { count })));
  return element("section", { id: key, class: "card", "aria-labelledby": title.id }, head, ...children);
}

function noteLine(note, ...ending) {
  const title = span("title", nameOf(note), noteBadges(note));
  return opener(note, { class: "line", title: note.description }, mark(note), title, ...ending);
}

function countLine(note, count, bar) {
  const line = noteLine(note, bar, span("quiet", count));
  const badges = noteBadges(note).map((badge) => badge.textContent);
  line.ariaLabel = [note.name, ...badges, say("recalls", { count })].join(say("separator"));
  return line;
}

function capRow({ type, count, cap }) {
  return element(
    "li",
    { class: "cap" },
    span("", mark({ type }), say(`type_${type}`)),
    meter(type, count / cap),
    span("quiet", say("cap_used", { count, cap })),
    count > cap && span("quiet warn", say("cap_over", { count: count - cap })),
  );
}

function capsCard() {
  const capped = layers.filter((layer) => memory.caps.some((cap) => cap.layer === layer));
  const lists = capped.flatMap((layer) => [
    capped.length > 1 && element("h3", { class: "quiet" }, say(`layer_${layer}`)),
    element("ul", {}, memory.caps.filter((cap) => cap.layer === layer).map(capRow)),
  ]);
  return card("caps", 0, lists, memory.caps.some(({ count, cap }) => count > cap) && how("how_retire"));
}

function timeline(notes) {
  const counts = Array(WEEKS + 1).fill(0);
  for (const note of notes) counts[Math.min(WEEKS, Math.max(0, Math.ceil(note.days_left / 7) - 1))] += 1;
  const columns = counts.map((count, week) => {
    const end = Math.min(week + 1, WEEKS) * 7;
    const title = say(week < WEEKS ? "expiry_week" : "expiry_later", { date: dateIn(end), count });
    const classes = end <= memory.notice_days ? "week soon" : "week";
    const spoken = count ? { role: "img", title } : { "aria-hidden": true };
    return element("span", { class: classes, "--share": count / Math.max(...counts), ...spoken }, count);
  });
  const ticks = [[0, say("today")], [4.5, dateIn(32)], [9, dateIn(63)], [WEEKS + 1, say("later")]];
  const axis = ticks.map(([week, text]) => element("span", { "--share": week / (WEEKS + 1) }, text));
  return [
    element("div", { class: "weeks", role: "group", "aria-label": say("expiry_chart") }, columns),
    element("div", { class: "axis", "aria-hidden": true }, axis),
  ];
}

function expiryCard() {
  const notes = liveNotes.filter((note) => note.expires).sort((a, b) => a.days_left - b.days_left);
  if (!notes.length) return card("expiry", 0, quiet(say("expiry_none")));
  const urgency = (note) => (note.days_left <= memory.notice_days ? "quiet warn" : "quiet");
  const line = (note) => noteLine(note, span(urgency(note), timeLeft(note)));
  return card("expiry", notes.length, how("how_keep"), timeline(notes), foldedList("lines", notes, LINES_SHOWN, line));
}

function recallCards() {
  // These never reach this machine's sessions.
  const mine = liveNotes.filter((note) => !note.only_for && !note.muted && !note.overridden_by);
  // Core notes are sent to every session, so their counts say nothing.
  const routed = mine.filter((note) => !note.always && !note.leaves.some((path) => leafAt.get(path).in_core));
  const recalled = routed.filter((note) => note.recalls).sort((a, b) => b.recalls - a.recalls);
  const never = routed.filter((note) => !note.recalls && !isRule(note));
  const line = (note) => countLine(note, note.recalls, meter(note.type, note.recalls / recalled[0].recalls));
  const most = recalled.length && [foldedList("lines", recalled, LINES_SHOWN, line), quiet(say("recall_scope"))];
  return [
    (most || hasNotes) && card("most_recalled", 0, most || quiet(say("none_recalled"))),
    hasNotes && chipCard("never_recalled", never, "all_recalled", "how_retire"),
  ];
}

function chipCard(key, notes, emptyKey, howKey) {
  const chips = notes.length && foldedList("chips", notes, CHIPS_SHOWN, (note) => noteChip(note));
  return card(key, notes.length, chips && how(howKey), chips || quiet(say(emptyKey)));
}

function readerFacts({ is_on, unread, calls, bytes }) {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  const said = [...repeated].filter(([name]) => sentNote(name)).sort((a, b) => b[1] - a[1]);
  const line = ([name, count]) => countLine(sentNote(name), count);
  return [
    (is_on || unread || calls) && element("h3", {}, say(is_on ? "reader_on" : "reader_off")),
    (is_on || unread) && quiet(unread ? say("reader_unread", { count: unread }) : say("reader_all_read")),
    calls && quiet(say("reader_calls", { count: calls, size })),
    said.length && element("h3", {}, say("repeated")),
    said.length && foldedList("lines", said, LINES_SHOWN, line),
  ];
}

function waitingCard() {
  const count = memory.candidates.length;
  const text = (candidate) => element("p", { dir: "auto", tabindex: -1 }, candidate.text);
  const candidates = [
    element("h3", {}, say("candidates", { count })),
    how("how_learn"),
    foldedList("candidates", memory.candidates, CANDIDATES_SHOWN, text),
  ];
  const parts = [...(count ? candidates : []), ...(memory.reader ? readerFacts(memory.reader) : [])].filter(Boolean);
  return parts.length && card("waiting", 0, parts);
}

function archiveCards() {
  const evicted = memory.notes.filter((note) => note.evicted);
  const retired = memory.notes.filter(isRetired);
  const chips = foldedList("chips", evicted, CHIPS_SHOWN, (note) => noteChip(note));
  return [
    evicted.length && card("evicted", evicted.length, quiet(say("evicted_scope")), chips),
    (retired.length || hasNotes) && chipCard("archive", retired, "archive_none", "how_restore"),
  ];
}

function startOverview() {
  const [waiting, expiry] = [waitingCard(), hasNotes && expiryCard()];
  const cards = [waiting, memory.caps.length && capsCard(), expiry, ...recallCards(), ...archiveCards()];
  // In one column the overview comes after the whole tree, and what needs doing must not wait that long.
  const placeCards = () => {
    byId("overview").append(...cards.filter(Boolean));
    if (narrow.matches) byId("tree-card").before(...[waiting, expiry].filter(Boolean));
  };
  narrow.addEventListener("change", placeCards);
  placeCards();
}

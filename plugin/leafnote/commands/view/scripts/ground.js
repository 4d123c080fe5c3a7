// The data, the wording, and the small elements that every part uses.

const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("words").textContent);
const memory = JSON.parse(byId("memory").textContent);
const liveNotes = memory.notes.filter((note) => !note.archived);
const namesakes = (note) => memory.notes.filter((other) => other.name === note.name && other !== note);
const repeated = new Map(Object.entries(memory.reader?.repeated ?? {}));
const leafAt = new Map(memory.leaves.map((leaf) => [leaf.path, leaf]));
const isLeaf = (subject) => "label" in subject;
const isExpired = (note) => note.days_left !== null && note.days_left < 0;
const isRule = (note) => note.layer === "rules";
const isRetired = (note) => note.archived && !note.evicted;
const isOwn = (note) => ["private", "personal"].includes(note.layer);
const isStanding = (note) => note.always && !note.archived && !note.evicted;
const hasNotes = liveNotes.some((note) => !isRule(note));
const subjects = [...memory.notes, ...memory.leaves];
const layers = ["team", "private", "personal", "rules"].filter((layer) => {
  return [...memory.caps, ...memory.notes].some((held) => held.layer === layer);
});
const STATES = {
  always: isStanding,
  overridden: (note) => note.overridden_by,
  evicted: (note) => note.evicted,
  muted: (note) => note.muted,
  gone: (note) => note.gone.length,
  contradicted: (note) => note.contradicted_by,
};
const statesOf = (note) => Object.keys(STATES).filter((state) => STATES[state](note));
/** Of the notes with a name, the one that sessions get. */
const sentNote = (name) => {
  return memory.notes.find((note) => note.name === name && !(isRetired(note) || note.overridden_by || note.only_for));
};
const notesIn = (leaf) => liveNotes.filter((note) => note.leaves.includes(leaf.path));

const narrow = matchMedia("(width < 60rem)"); // page.css holds the same width.

/** The note or leaf that a button opens. */
const subjectOf = new WeakMap();

const fill = (text, values) => text.replace(/\{(\w+)\}/g, (slot, name) => values[name] ?? slot);
const wording = (key, values) => (values.count === 1 && words[`${key}_one`]) || words[key];
const say = (key, values = {}) => fill(wording(key, values), values);

/** Like `say`, with what the wording puts in backticks as code. */
function sayWithCode(key, values = {}) {
  const parts = wording(key, values).split("`");
  return parts.map((part, place) => (place % 2 ? element("code", {}, fill(part, values)) : fill(part, values)));
}

/** Every element is made here. A string becomes a text node, so it is never read as markup. */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    // The page's policy refuses a `style` attribute.
    if (name.startsWith("--")) made.style.setProperty(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

const span = (classes, ...children) => element("span", { class: classes }, ...children);
const quiet = (...children) => element("p", { class: "quiet" }, ...children);
const item = (child) => element("li", {}, child);
const coreBadge = (leaf) => leaf.in_core && span("badge core", say("core"));

/** What sets a note apart in a list. Most notes are the team's, and a rule has a mark of its own. */
function noteBadges(note) {
  const states = statesOf(note).map((state) => span(`badge ${state}`, say(`state_${state}`)));
  return isOwn(note) ? [span("badge yours", say(`layer_${note.layer}`)), ...states] : states;
}

/** A section is named by its file and its heading. Where room is short, the file is cut first. */
function nameOf(subject, draw = (text) => text) {
  const name = subject.name ?? subject.path;
  const at = isRule(subject) ? name.lastIndexOf("#") : -1;
  if (at < 0) return span("name", draw(name));
  return span("name section", span("file", draw(name.slice(0, at))), span("", draw(name.slice(at))));
}

function mark(subject) {
  const kind = isLeaf(subject) ? `leaf ${subject.in_core ? "core" : ""}` : subject.type;
  return element("i", { class: `mark ${kind}` });
}

function opener(subject, attributes, ...children) {
  const button = element("button", attributes, ...children);
  subjectOf.set(button, subject);
  return button;
}

/** A note as a small button. `here` is the path of the leaf under which it stands. */
function noteChip(note, here) {
  const others = here ? note.leaves.filter((path) => path !== here) : [];
  const facts = [
    note.name,
    say(`type_${note.type}`),
    isExpired(note) && say("expired"),
    ...noteBadges(note).map((badge) => badge.textContent),
    others.length && say("also_in", { leaves: others.join(say("separator")) }),
  ];
  const attributes = {
    class: isExpired(note) && !note.archived ? "chip expired" : "chip",
    title: note.description,
    "aria-label": facts.filter(Boolean).join(say("separator")),
  };
  return opener(note, attributes, mark(note), nameOf(note), noteBadges(note));
}

const UNFOLD_STEP = 100;

/** A list of the first few `things`, with a button that shows more. */
function foldedList(classes, things, first, draw) {
  const list = element("ul", { class: classes });
  const show = (start, count) => {
    // A button for one more would take the room of the thing that it hides.
    const end = things.length - (start + count) > 1 ? start + count : things.length;
    list.append(...things.slice(start, end).map((thing) => item(draw(thing))));
    if (end === things.length) return;
    const more = element("button", { class: "more" }, say("more", { count: things.length - end }));
    more.addEventListener("click", () => {
      more.parentElement.remove();
      show(end, UNFOLD_STEP);
      list.dispatchEvent(new Event("unfold", { bubbles: true }));
      list.children[end].firstChild.focus();
    });
    list.append(item(more));
  };
  show(0, first);
  return list;
}

function dateFormat(options) {
  const utc = { ...options, timeZone: "UTC" };
  try {
    return new Intl.DateTimeFormat(document.documentElement.lang, utc);
  } catch {
    // A project may give its own language any name.
    return new Intl.DateTimeFormat("en", utc);
  }
}

function timeLeft(note) {
  if (isExpired(note)) return say("expired");
  return note.days_left ? say("days_left", { count: note.days_left }) : say("today");
}

// The search box. It ranks as `leafnote search` does, and also finds a path or a half-typed word as it stands.

const RESULTS_SHOWN = 8;
// A match is left out below these points, which a word such as "the" stays under, or below this share of the best.
const FEWEST_POINTS = 15;
const SHARE_OF_BEST = 0.45;
const EXCERPT = { before: 30, length: 130 };

const searchBox = byId("search");
const fold = (text) => text.normalize("NFKC").toLowerCase();

/** The texts in which a note or leaf is found, the most telling first. */
function searchedTexts(subject) {
  if (isLeaf(subject)) return [subject.path, "", "", subject.label];
  const { name, description, tags, cues, body, paths, commands, leaves } = subject;
  return [name, description, [...tags, ...cues].join(" · "), body, [...paths, ...commands, ...leaves].join(" · ")];
}

const searched = subjects.map((subject) => ({ subject, text: fold(searchedTexts(subject).join("\n")) }));

/** What scores well or holds all that was typed: notes, then leaves, then archived notes, each best first. */
function find(typed, terms) {
  const scores = scoresFor(terms);
  const offered = searched.filter(({ subject }) => (isLeaf(subject) ? !filter : passesFilter(subject)));
  const points = (subject) => scores.get(subject) ?? 0;
  const group = (subject) => (subject.archived ? 2 : Number(isLeaf(subject)));
  const best = Math.max(0, ...offered.map(({ subject }) => (group(subject) ? 0 : points(subject))));
  const enough = Math.max(FEWEST_POINTS, SHARE_OF_BEST * best);
  return offered
    .filter(({ subject, text }) => points(subject) >= enough || typed.every((part) => text.includes(part)))
    .map(({ subject }) => subject)
    .sort((a, b) => group(a) - group(b) || points(b) - points(a));
}

function marked(text, pattern) {
  return text.split(pattern).map((part, place) => (place % 2 ? element("mark", {}, part) : part));
}

function excerpt(text, pattern) {
  const start = Math.max(0, text.search(pattern) - EXCERPT.before);
  const end = start + EXCERPT.length;
  return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}

function result(subject, pattern) {
  const [name, description, ...rest] = searchedTexts(subject);
  const evidence = !pattern.test(description) && rest.find((text) => pattern.test(text));
  const badge = isLeaf(subject) ? say("leaf") : subject.archived && say("archived");
  const badges = [badge && span("badge", badge), ...(isLeaf(subject) ? [] : noteBadges(subject))];
  return opener(
    subject,
    { class: "result" },
    span("title", mark(subject), span("name", marked(name, pattern)), badges),
    description && span("", marked(description, pattern)),
    evidence && span("quiet", marked(excerpt(evidence, pattern), pattern)),
  );
}

function showResults(typed) {
  const terms = termsOf(searchBox.value);
  const found = find(typed, [...terms.keys()]);
  const isTelling = ([term]) => Object.values(pointsOf.get(term)).some((gain) => gain > 2 * FEWEST_POINTS);
  const telling = [...terms].filter(isTelling);
  const spellings = [...(typed.length === 1 || !telling.length ? typed : []), ...telling.map(([, spelled]) => spelled)];
  const escaped = spellings.map((spelled) => spelled.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(${escaped.join("|")})`, "i");
  const summary = found.length ? say("found", { count: found.length }) : say("found_none");
  const list = foldedList("lines", found, RESULTS_SHOWN, (subject) => result(subject, pattern));
  byId("results").replaceChildren(...(found.length ? [element("h2", {}, summary), list] : [quiet(summary)]));
  byId("announcement").textContent = summary;
  drawTree(new Set(found));
}

function search() {
  const typed = fold(searchBox.value).split(/\s+/).filter(Boolean);
  byId("results").hidden = !typed.length;
  scrollTo(0, 0);
  collapsed.clear(); // Or a match could be hidden.
  if (typed.length) return showResults(typed);
  byId("results").replaceChildren();
  byId("announcement").textContent = "";
  drawTree();
}

function clearSearch() {
  searchBox.value = "";
  search();
  searchBox.focus();
}

function startSearch() {
  // While an input method is composing, the box holds pinyin and the keys are the input method's.
  searchBox.addEventListener("input", (event) => event.isComposing || search());
  searchBox.addEventListener("compositionend", search);
  const step = (event) => {
    const stops = [searchBox, ...byId("results").querySelectorAll("button")];
    const moves = { ArrowDown: 1, ArrowUp: -1, Enter: Number(event.target === searchBox) };
    if (event.isComposing || !moves[event.key]) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + moves[event.key]]?.focus();
  };
  searchBox.addEventListener("keydown", step);
  byId("results").addEventListener("keydown", step);
}

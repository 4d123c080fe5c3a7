// The search box. It looks the typed words up among the terms by which `leafnote search` finds each note, translations
// and synonyms included, and also finds a path or a half-typed word as it stands.

const RESULTS_SHOWN = 8;
// Chosen on the projects in benchmarks/data/routing/tuning, for the order nearest to that of `leafnote search`.
const RARITY = 0.3; // A term counts for less by this power of the number of notes that hold it.
const LEAF_SHARE = 0.5; // A note that matches gains this much of its best leaf's points.
const RUN = /[\u3040-\ud7af]+|(?:(?![\u3040-\ud7af])[\p{L}\p{N}])+/gu; // Of CJK, or of other letters and digits.
const EXCERPT = { before: 30, length: 130 };

const searchBox = byId("search");
const vocabulary = JSON.parse(byId("vocabulary").textContent);
const pointsOf = new Map(Object.entries(vocabulary.points));
const simplify = (text) => text.replace(/\p{sc=Han}/gu, (letter) => vocabulary.simplified[letter] ?? letter);
const fold = (text) => simplify(text.normalize("NFKC")).toLowerCase();

/** The texts in which a note or leaf is found, the most telling first. */
function searchedTexts(subject) {
  if (isLeaf(subject)) return [subject.path, "", "", subject.label];
  const { name, description, tags, cues, body, paths, commands, leaves } = subject;
  return [name, description, [...tags, ...cues].join(" · "), body, [...paths, ...commands, ...leaves].join(" · ")];
}

const searched = subjects.map((subject) => ({ subject, text: fold(searchedTexts(subject).join("\n")) }));

/** The words of a question. In Chinese, each pair of neighbours is one. */
function wordsOf(question) {
  const humps = question.match(/\p{Lu}?\p{Ll}+/gu) ?? [];
  const runs = fold([question, ...humps].join(" ")).match(RUN) ?? [];
  const pairs = (run) => [...run].slice(1).map((_, at) => run.slice(at, at + 2));
  return runs.flatMap((run) => (run >= "\u3040" && run.length > 1 ? pairs(run) : run));
}

/** A term is a stem, so it is the start of its word, but for a last "e" or "i". */
function termOf(word) {
  for (let end = word.length; end; end -= 1) {
    const [start, rest] = [word.slice(0, end), word.slice(end)];
    // A short start is often chance, as "red" is in "redis".
    if (rest && end < 5 && !/^(.?(ed|ing)|ment|ation|ly|ie|[ey]?)s?$/.test(rest)) continue;
    const term = [start, start.replace(/y$/, "i"), rest && `${start}e`].find((form) => pointsOf.has(form));
    if (term) return { term, spelled: start };
  }
  return null;
}

/** What holds one of the terms, or all that was typed: notes, then leaves, then retired notes, each best first. */
function find(typed, terms) {
  const worths = terms.map((term) => [pointsOf.get(term), Object.keys(pointsOf.get(term)).length ** -RARITY]);
  const pointsAt = (place) => worths.reduce((sum, [points, worth]) => sum + (points[place] ?? 0) * worth, 0);
  const own = new Map(subjects.map((subject, place) => [subject, pointsAt(place)]));
  const isPath = typed.some((part) => /\w[/\\._#+*-]./.test(part));
  const scored = searched.map(({ subject, text }) => {
    const ofLeaf = Math.max(0, ...(subject.leaves ?? []).map((path) => own.get(leafAt.get(path))));
    const points = own.get(subject) && own.get(subject) + LEAF_SHARE * ofLeaf;
    // With nothing else to go by, a match in the name or the description comes before one in the body.
    const asTyped = typed.every((part) => text.includes(part)) ? 1 / (1 + text.indexOf(typed[0])) : 0;
    return { subject, score: points + asTyped, isExact: isPath && asTyped > 0 };
  });
  const group = ({ subject }) => (isRetired(subject) ? 2 : Number(isLeaf(subject)));
  return scored
    .filter(({ score }) => score)
    .sort((a, b) => group(a) - group(b) || b.isExact - a.isExact || b.score - a.score)
    .map(({ subject }) => subject);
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
  const [, description, ...rest] = searchedTexts(subject);
  const evidence = !pattern.test(description) && rest.find((text) => pattern.test(text));
  const badge = isLeaf(subject) ? say("leaf") : isRetired(subject) && say("archived");
  const badges = [badge && span("badge", badge), ...(isLeaf(subject) ? [] : noteBadges(subject))];
  return opener(
    subject,
    { class: "result" },
    span("title", mark(subject), nameOf(subject, (text) => marked(text, pattern)), badges),
    description && span("", marked(description, pattern)),
    evidence && span("quiet", marked(excerpt(evidence, pattern), pattern)),
  );
}

function showAllButton() {
  const button = element("button", { class: "more" }, say("show_all"));
  button.addEventListener("click", () => {
    clearFilter();
    searchBox.focus();
  });
  return button;
}

function showResults(typed) {
  const known = wordsOf(searchBox.value).map(termOf).filter(Boolean);
  const all = find(typed, [...new Set(known.map(({ term }) => term))]);
  const found = all.filter((subject) => (isLeaf(subject) ? !filter : passesFilter(subject)));
  const spellings = [...(typed.length === 1 || !known.length ? typed : []), ...known.map(({ spelled }) => spelled)];
  const escaped = spellings.map((spelled) => spelled.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`((?:${escaped.join("|")})[a-z]*)`, "i");
  const elsewhere = all.filter((subject) => !isLeaf(subject) && !passesFilter(subject)).length;
  const nothing = say(elsewhere ? "found_none_here" : "found_none");
  const summary = found.length ? say("found", { count: found.length }) : nothing;
  const list = foldedList("lines", found, RESULTS_SHOWN, (subject) => result(subject, pattern));
  const offer = elsewhere ? say("found_elsewhere", { count: elsewhere }) : "";
  const parts = found.length ? [element("h2", {}, summary), list] : [quiet(summary)];
  byId("results").replaceChildren(...parts, ...(offer ? [quiet(offer, showAllButton())] : []));
  byId("announcement").textContent = `${summary} ${offer}`.trim();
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

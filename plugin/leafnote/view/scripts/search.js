// Search by substrings, which needs no word breaks and so serves Chinese as well as English.

const RESULTS_SHOWN = 8;
const EXCERPT = { before: 30, length: 130 };

const searchBox = byId("search");
const fold = (text) => text.normalize("NFKC").toLowerCase();

/** The texts in which a note or leaf is found, the most telling first. */
function searchedTexts(subject) {
  if (isLeaf(subject)) return [subject.path, "", "", subject.label];
  const { name, description, tags, cues, body, paths, commands, leaves } = subject;
  return [name, description, [...tags, ...cues].join(" · "), body, [...paths, ...commands, ...leaves].join(" · ")];
}

const searched = [...memory.notes, ...memory.leaves].map((subject) => {
  return { subject, texts: searchedTexts(subject).map(fold) };
});

/** Whatever holds every term: the best first, and archived notes last. */
function find(terms) {
  const hits = searched.flatMap(({ subject, texts }) => {
    const ranks = terms.map((term) => texts.findIndex((text) => text.includes(term)));
    const rank = ranks.reduce((sum, one) => sum + one, 0);
    return ranks.includes(-1) ? [] : [{ subject, rank, archived: Boolean(subject.archived) }];
  });
  return hits.sort((a, b) => a.archived - b.archived || a.rank - b.rank).map((hit) => hit.subject);
}

/** Chinese is typed without spaces. A phrase that is found nowhere is tried again, word by word. */
function splitWords(terms) {
  if (!Intl.Segmenter) return terms;
  const parts = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(terms.join(" "))];
  return parts.filter((part) => part.isWordLike).map((part) => part.segment);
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
  return opener(
    subject,
    { class: "result" },
    span("title", mark(subject), span("name", marked(name, pattern)), badge && span("badge", badge)),
    description && span("", marked(description, pattern)),
    evidence && span("quiet", marked(excerpt(evidence, pattern), pattern)),
  );
}

function showResults(terms) {
  let found = find(terms);
  if (!found.length && /\p{Script=Han}/u.test(terms.join(""))) {
    terms = splitWords(terms);
    found = terms.length ? find(terms) : [];
  }
  const pattern = new RegExp(`(${terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
  const summary = found.length ? say("found", { count: found.length }) : say("found_none");
  const list = foldedList("lines", found, RESULTS_SHOWN, (subject) => result(subject, pattern));
  byId("results").replaceChildren(...(found.length ? [element("h2", {}, summary), list] : [quiet(summary)]));
  byId("announcement").textContent = summary;
  drawTree(new Set(found));
}

function search() {
  const terms = fold(searchBox.value).split(/\s+/).filter(Boolean);
  byId("results").hidden = !terms.length;
  scrollTo(0, 0);
  if (terms.length) return showResults(terms);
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

// Score notes and leaves against a question, from the points that ranking.py worked out for each term.

const ranking = JSON.parse(byId("ranking").textContent);
const pointsOf = new Map(Object.entries(ranking.points));

const CJK = "\\u2e80-\\ud7ff";
const RUN = new RegExp(`[${CJK}]+|(?:(?![${CJK}])[\\p{L}\\p{N}_.'+#-])+`, "gu");
// What the English stemmer takes off a word. The page has no stemmer, and tries these against the known terms.
const SUFFIXES = "al|ful|ous|ive|[ia]bi?l|ic|iz|at|e?ment|[ae]n[tc]|ness|ism|it|ion|er|or|ing|ed|l[yi]|[eyis]";
const ENDINGS = new RegExp(`^(?:[bdfgmnprtl](?=ed|ing|y|er))?(?:${SUFFIXES})*$`);

/** The known term for an English word, with the part of the word that stands for it. */
function stemOf(word) {
  for (let end = word.length; end >= Math.min(3, word.length); end -= 1) {
    const start = word.slice(0, end);
    const forms = end < word.length ? [`${start}e`, start] : [start];
    const term = [...forms, start.replace(/y$/, "i")].find((form) => pointsOf.has(form));
    if (term && ENDINGS.test(word.slice(end, end + 12))) return { term, spelled: start };
  }
  return null;
}

/** The words of a run: each pair of neighbours in Chinese, and an identifier both whole and in parts. */
function wordsOf(run) {
  if (run >= "\u2e80") return [run, ...[...run].slice(1).map((_, at) => run.slice(at, at + 2))];
  const spelled = run.replace(/^([cf])#/i, "$1sharp").replace(/^([cg])\+\+/i, "$1pp").replace(/'s$|'/g, "");
  const parts = spelled.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().split(/[ _.+#-]+/);
  return [parts.join(""), ...parts].filter(Boolean);
}

/** The question's known terms, each with its spelling there. */
function termsOf(question) {
  const simple = [...question.normalize("NFKC")].map((letter) => ranking.simplified[letter] ?? letter).join("");
  const known = (simple.replace(/\p{P}(?<![_.'#-])/gu, " ").match(RUN) ?? []).flatMap(wordsOf).map((word) => {
    return word >= "\u2e80" ? pointsOf.has(word) && { term: word, spelled: word } : stemOf(word);
  });
  return new Map(known.filter(Boolean).map(({ term, spelled }) => [term, spelled]));
}

/** The score of each note and leaf that holds any of the terms. A note gains from the best of its leaves. */
function scoresFor(terms) {
  const own = new Map();
  subjects.forEach((subject, place) => {
    const gains = terms.map((term) => pointsOf.get(term)[place] ?? 0);
    const total = gains.reduce((sum, gain) => sum + gain, 0);
    if (total) own.set(subject, total - ranking.best_term_discount * Math.max(...gains));
  });
  const withLeaves = ([subject, points]) => {
    const leaves = (subject.leaves ?? []).map((path) => own.get(leafAt.get(path)) ?? 0);
    return [subject, points + ranking.leaf_share * Math.max(ranking.own_leaf * points, ...leaves)];
  };
  return new Map([...own].map(withLeaves));
}

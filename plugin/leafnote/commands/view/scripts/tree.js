// The topic tree: nested lists that the browser lays out, and an SVG of the lines between them.

const OWN_SHOWN = 14;
const SHARED_SHOWN = 6;
const TIES_SHOWN = 40; // More would be a tangle, so then only the ties of the chosen note are drawn.

const collapsed = new Set(); // The keys of the groups whose content is hidden.
const tree = byId("tree");
let chosen = null; // What the reader shows.
let matches = null; // What the search found, while there is one.

/** The leaves, nested by the parts of their paths. A branch may be a leaf and have branches too. */
function nest(leaves) {
  const root = { branches: new Map() };
  for (const leaf of leaves) {
    let branch = root;
    for (const name of leaf.path.split("/")) {
      if (!branch.branches.has(name)) branch.branches.set(name, { name, branches: new Map() });
      branch = branch.branches.get(name);
    }
    branch.leaf = leaf;
  }
  return [...root.branches.values()];
}

/** Draw the whole tree, or the part that holds the notes and leaves in the set `only`. */
function drawTree(only) {
  matches = only;
  const wanted = (subject) => !only || only.has(subject);
  const membersOf = (leaf) => notesIn(leaf).filter((note) => passesFilter(note) && (wanted(leaf) || wanted(note)));
  const leaves = memory.leaves.filter((leaf) => (wanted(leaf) && !filter) || membersOf(leaf).length);
  const loose = liveNotes.filter((note) => !note.leaves.length && wanted(note) && passesFilter(note));

  const domains = nest(leaves).map((domain) => {
    const itself = domain.leaf ? [{ ...domain, branches: new Map() }] : [];
    const notes = leaves.filter((leaf) => leaf.path.split("/")[0] === domain.name).flatMap(membersOf);
    const branches = branchList([...itself, ...domain.branches.values()], 0, membersOf);
    return domainItem("domain", domain.name, new Set(notes).size, branches);
  });
  const groups = { unassigned: loose.filter((note) => !isRule(note)), layer_rules: loose.filter(isRule) };
  for (const [key, notes] of Object.entries(groups)) {
    const branches = element("div", { class: "branches" }, element("div", { class: "row" }, members(notes)));
    if (notes.length) domains.push(domainItem("domain loose", say(key), notes.length, branches));
  }
  byId("domains").replaceChildren(...domains);
  byId("tree-card").hidden = Boolean(only) && !domains.length;
  byId("collapse").textContent = say(tree.querySelector(".branches") ? "collapse_all" : "expand_all");
  makeTabStop(tree.querySelector("button"));
  drawLines();
}

/** A top branch, whose name is the button that collapses it. */
function domainItem(classes, name, count, branches) {
  const key = `${classes}/${name}`;
  const button = element("button", { class: "node", "aria-expanded": !collapsed.has(key), value: key }, name);
  button.addEventListener("click", () => {
    if (!collapsed.delete(key)) collapsed.add(key);
    drawTree(matches);
    domainButtons().find((redrawn) => redrawn.value === key).focus();
  });
  const content = collapsed.has(key) ? span("quiet", say("notes", { count })) : branches;
  return element("li", { class: classes }, button, content);
}

const domainButtons = () => [...tree.querySelectorAll(".domain > .node")];

function collapseAll() {
  if (tree.querySelector(".branches")) for (const button of domainButtons()) collapsed.add(button.value);
  else collapsed.clear();
  drawTree(matches);
}

function branchList(branches, depth, membersOf) {
  const items = branches.map(({ name, leaf, branches: below }) => {
    const parts = leaf
      ? [leafNode(leaf, name), members(membersOf(leaf), leaf)]
      : [span("node", element("i", { class: "mark fork" }), name)];
    const row = element("div", { class: "row", "--depth": depth }, parts);
    return element("li", {}, row, below.size && branchList([...below.values()], depth + 1, membersOf));
  });
  return element("ul", { class: "branches" }, items);
}

function leafNode(leaf, name) {
  const facts = [leaf.path, say(leaf.in_core ? "core_leaf" : "leaf"), say("notes", { count: notesIn(leaf).length })];
  const attributes = { class: "node", title: leaf.path, "aria-label": facts.join(say("separator")) };
  return opener(leaf, attributes, mark(leaf), span("", name), coreBadge(leaf));
}

/** A leaf's notes. Those that have other leaves too stand at the edge, where their ties start. */
function members(notes, leaf) {
  const chip = (note) => noteChip(note, leaf?.path);
  const own = notes.filter((note) => note.leaves.length < 2);
  const shared = notes.filter((note) => note.leaves.length > 1);
  return element(
    "div",
    { class: leaf?.in_core ? "members core" : "members" },
    own.length && foldedList("chips own", own, OWN_SHOWN, chip),
    shared.length && foldedList("chips shared", shared, SHARED_SHOWN, chip),
    !notes.length && span("quiet", say("no_notes")),
  );
}

// The lines

/** An element's edges and middle height, measured from the tree's corner. */
function place(node) {
  const box = node.getBoundingClientRect();
  const { x, y } = tree.getBoundingClientRect();
  return { left: box.left - x, right: box.right - x, bottom: box.bottom - y, y: box.top + box.height / 2 - y };
}

function path(shape, classes = "") {
  const made = document.createElementNS(byId("lines").namespaceURI, "path");
  made.setAttribute("d", shape);
  made.setAttribute("class", classes);
  return made;
}

const elbow = (x, y, to) => `M${x} ${y}V${to.y - 6}q0 6 6 6H${Math.max(to.left, x + 6)}`;

/** A curve to a node that stands beside its parent, and an elbow to one that hangs below it. */
function branchShape(from, to) {
  if (to.left < from.right) return elbow(from.left + 9, from.bottom, to);
  const bend = to.left - 26;
  return `M${from.right} ${from.y}H${bend}C${bend + 16} ${from.y} ${bend + 8} ${to.y} ${to.left} ${to.y}`;
}

function branchLines() {
  const domains = domainButtons();
  const trunk = domains.map((node, number) => {
    const top = number ? place(domains[number - 1]).y - 6 : 0;
    return path(elbow(1, top, place(node)), node.closest(".loose") ? "loose" : "");
  });
  const branches = [...tree.querySelectorAll(".row > .node")].map((node) => {
    const parent = node.closest(".branches").parentElement.querySelector(".node");
    return path(branchShape(place(parent), place(node)));
  });
  const stems = [...tree.querySelectorAll(".members")].flatMap((box) => {
    const from = place(box.closest("li").querySelector(".node"));
    const to = place(box);
    const shape = `M${from.right + 2} ${from.y}H${to.left}`;
    return to.left > from.right ? [path(shape, box.closest(".loose") ? "loose" : "")] : [];
  });
  return [path("M1 0h0", "root"), ...trunk, ...branches, ...stems];
}

/** Where each note with several leaves stands, from the top down. Where it is folded away, the fold stands for it. */
function tieEnds() {
  const ends = new Map([...tree.querySelectorAll(".shared .chip")].map((chip) => [subjectOf.get(chip), []]));
  for (const list of tree.querySelectorAll(".shared")) {
    const chips = new Map([...list.querySelectorAll(".chip")].map((chip) => [subjectOf.get(chip), chip]));
    const more = list.querySelector(".more");
    for (const note of notesIn(subjectOf.get(list.closest(".row").firstChild))) {
      const end = chips.get(note) ?? more;
      if (end) ends.get(note)?.push(place(end));
    }
  }
  return [...ends].filter(([, places]) => places.length > 1);
}

/** Give each tie the innermost lane that is free all along it. Short ties choose first, so that ties nest. */
function shareLanes(ties) {
  const lanes = [];
  for (const tie of ties.toSorted((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const free = lanes.findIndex((lane) => lane.every((other) => other.bottom < tie.top || other.top > tie.bottom));
    tie.lane = free < 0 ? lanes.push([]) - 1 : free;
    lanes[tie.lane].push(tie);
  }
  return lanes.length;
}

function tieLines() {
  const ties = tieEnds().map(([note, places]) => ({ note, places, top: places[0].y, bottom: places.at(-1).y }));
  const [lanes, width] = [shareLanes(ties), tree.clientWidth];
  return ties.map(({ note, places, lane }) => {
    const edge = places[0].right + 10;
    const x = edge + (lane + 1) * Math.min(10, (width - edge) / lanes);
    const brackets = places.slice(1).map((to, number) => {
      const from = places[number];
      const r = Math.min(12, (to.y - from.y) / 2);
      return `M${from.right} ${from.y}H${x - r}q${r} 0 ${r} ${r}V${to.y - r}q0 ${r} ${-r} ${r}H${to.right}`;
    });
    const tie = path(brackets.join(""), "tie");
    subjectOf.set(tie, note);
    return tie;
  });
}

function drawLines() {
  const ties = tieLines();
  byId("lines").replaceChildren(...branchLines(), ...ties);
  byId("lines").classList.toggle("crowded", ties.length > TIES_SHOWN);
  light();
}

/** Light up what the reader shows and what is pointed at: each place of a note, its ties and its leaves. */
function light(pointed) {
  const shown = [chosen, pointed].filter(Boolean);
  const lit = new Set(shown.flatMap((subject) => [subject, ...(subject.leaves ?? []).map((at) => leafAt.get(at))]));
  for (const node of tree.querySelectorAll("button, .tie")) node.classList.toggle("lit", lit.has(subjectOf.get(node)));
}

function choose(subject) {
  chosen = subject;
  light();
}

// The keyboard. The tree is one tab stop, or a large one would take a thousand presses to pass.

function makeTabStop(stop) {
  for (const button of tree.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

function neighbour(button, key) {
  const buttons = [...tree.querySelectorAll("button")];
  const firstOf = (line) => line.querySelector("button");
  const starts = [...tree.querySelectorAll(".domain, .row")].map(firstOf).filter(Boolean);
  const row = starts.indexOf(firstOf(button.closest(".row, .domain")));
  const at = buttons.indexOf(button);
  const moves = {
    ArrowRight: buttons[at + 1],
    ArrowLeft: buttons[at - 1],
    ArrowDown: starts[row + 1],
    ArrowUp: starts[row - 1],
    Home: buttons[0],
    End: buttons.at(-1),
  };
  return moves[key];
}

function startTree() {
  drawTree();
  if (hasNotes) byId("tree-commands").append(...sayWithCode("how_retire"));
  byId("collapse").addEventListener("click", collapseAll);
  new ResizeObserver(drawLines).observe(tree);
  tree.addEventListener("unfold", drawLines);
  tree.addEventListener("pointerover", ({ target }) => light(subjectOf.get(target.closest("button"))));
  tree.addEventListener("pointerleave", () => light());
  tree.addEventListener("focusout", () => light());
  tree.addEventListener("focusin", ({ target }) => {
    makeTabStop(target);
    light(subjectOf.get(target));
  });
  tree.addEventListener("keydown", (event) => {
    const next = !event.altKey && !event.metaKey && neighbour(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

// Drawn parse trees. Words stand in a row, and each node over the middle of its children.

const TREE = {
  rise: 34, gap: 14, margin: 18, wordFont: "14px monospace", labelFont: "12px monospace",
};
const FITTING_CHARACTERS = 80; // of a sentence whose tree fits a desktop window

const treeIndex = new Map(data.trees.map((entry, index) => [entry.text, index]));
const ruler = document.createElement("canvas").getContext("2d");

function readTree(brackets) {
  const open = [{ children: [] }];
  for (const piece of brackets.match(/\([^ ()]*|\)|[^ ()]+/g)) {
    const siblings = open[open.length - 1].children;
    if (piece === ")") {
      open.pop();
    } else if (piece[0] === "(") {
      open.push({ text: piece.slice(1), children: [] });
      siblings.push(open[open.length - 1]);
    } else {
      siblings.push({ text: piece.replaceAll("-LRB-", "(").replaceAll("-RRB-", ")") });
    }
  }
  return open[0].children[0];
}

// Gives each node the `width` that it needs and its `level` above the words.
function measureNode(node) {
  ruler.font = node.children ? TREE.labelFont : TREE.wordFont;
  const children = (node.children ?? []).map(measureNode);
  node.below = children.reduce((sum, child) => sum + child.width, 0);
  node.width = Math.max(node.below, ruler.measureText(visible(node.text)).width + TREE.gap);
  node.level = children.reduce((most, child) => Math.max(most, child.level + 1), 0);
  return node;
}

function drawNode(node, left, floor, shapes) {
  node.y = floor - node.level * TREE.rise;
  if (!node.children?.length) {
    node.x = left + node.width / 2;
    shapes.push(svg("text", { class: "word", x: node.x, y: node.y }, node.text));
    return;
  }
  let next = left + (node.width - node.below) / 2;
  for (const child of node.children) {
    drawNode(child, next, floor, shapes);
    next += child.width;
  }
  node.x = (node.children[0].x + node.children[node.children.length - 1].x) / 2;
  for (const child of node.children)
    shapes.push(svg("path",
      { class: "branch", d: `M${node.x} ${node.y + 4}v7H${child.x}V${child.y - 14}` }));
  const type = typesById.get(node.text) ?? data.types.find(each => each.name === node.text);
  const label = svg("text", { x: node.x, y: node.y }, node.text);
  shapes.push(type ? svg("a", { href: "#types", "data-type": type.type },
    svg("title", {}, typeTitle(type)), label) : label);
}

function drawTree(entry) {
  const root = measureNode(readTree(entry.tree)), shapes = [];
  const floor = TREE.margin + root.level * TREE.rise;
  drawNode(root, 0, floor, shapes);
  return svg("svg",
    { width: root.width, height: floor + TREE.margin, "aria-label": visible(entry.tree) }, shapes);
}

function chooseTree(index) {
  byId("sentence").selectedIndex = index;
  const entry = data.trees[index];
  fill(byId("tree"), entry ? drawTree(entry) : note("There is no sentence to draw."));
}

function treeLink(text) {
  if (!treeIndex.has(text)) return null;
  const link = html("a", { href: "#trees", class: "tree-link" }, "tree");
  link.addEventListener("click", () => chooseTree(treeIndex.get(text)));
  return link;
}

function showTrees() {
  const menu = byId("sentence");
  fill(menu, data.trees.map(entry => html("option", {}, entry.text)));
  menu.addEventListener("change", () => chooseTree(menu.selectedIndex));
  const fitting = data.trees.findIndex(entry => entry.text.length <= FITTING_CHARACTERS);
  chooseTree(Math.max(0, fitting));
}

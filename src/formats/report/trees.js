// Drawn parse trees. Words stand in a row, and each node over the middle of its children.

const TREE = {
  rise: 36,
  gap: 12,
  margin: 18,
  wordFont: "15px sans-serif",
  labelFont: "12px sans-serif",
};

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  ruler.font = font;
  return ruler.measureText(visible(text)).width;
}

const nodeText = type =>
  !type
    ? "…"
    : (type.name ??
      diagramNames.get(type) ??
      (type.category_name || type.kind === "sentences" ? typeRole(type) : typeTitle(type, 16)));

// Of types that span one word alike, only the narrowest is drawn.
function readTree({ words, spans }) {
  let next = 0;
  function read() {
    const [place, first, last] = spans[next++],
      type = data.types[place],
      children = [];
    for (let at = first; at < last; at = children.at(-1).last)
      children.push(spans[next]?.[1] === at ? read() : { text: words[at], last: at + 1 });
    const isWider = next > 1 && last === first + 1 && children[0].children && type?.type !== "S";
    return isWider ? children[0] : { text: nodeText(type), type, children, last };
  }
  return read();
}

// Gives each node the `width` that it needs and its `level` above the words.
function measureNode(node) {
  const children = (node.children ?? []).map(measureNode);
  node.below = sum(children.map(child => child.width));
  node.width = Math.max(
    node.below,
    textWidth(node.text, node.children ? TREE.labelFont : TREE.wordFont) + TREE.gap,
  );
  node.level = Math.max(0, ...children.map(child => child.level + 1));
  return node;
}

function drawNode(node, left, floor, shapes) {
  node.y = floor - node.level * TREE.rise;
  if (!node.children) {
    node.x = left + node.width / 2;
    shapes.push(svg("text", { class: "word", x: node.x, y: node.y }, node.text));
    return;
  }
  let next = left + (node.width - node.below) / 2;
  for (const child of node.children) {
    drawNode(child, next, floor, shapes);
    next += child.width;
  }
  node.x = (node.children[0].x + node.children.at(-1).x) / 2;
  for (const child of node.children)
    shapes.push(
      svg("path", { class: "branch", d: `M${node.x} ${node.y + 5}v7H${child.x}V${child.y - 15}` }),
    );
  const label = svg("text", { x: node.x, y: node.y }, node.text);
  shapes.push(
    node.type
      ? svg(
          "a",
          { href: address("type", node.type.type) },
          svg("title", {}, typeTitle(node.type, 80)),
          label,
        )
      : label,
  );
}

function drawTree(tree) {
  const root = measureNode(readTree(tree)),
    shapes = [];
  const floor = TREE.margin + root.level * TREE.rise;
  drawNode(root, TREE.margin, floor, shapes);
  return scrolling(
    "Tree",
    svg(
      "svg",
      { class: "tree", width: root.width + 2 * TREE.margin, height: floor + TREE.margin },
      shapes,
    ),
  );
}

const treeSentence = tree => spelled(tree.words.join(" "));
const treeQuote = tree => quotation([tree.quote[0], 0, 0]);

function treeView(place = "0") {
  const tree = data.trees[place];
  if (!tree?.spans) return missingView("such tree");
  const options = data.trees.map((each, i) => [i, shortened(treeSentence(each), 90)]);
  return [
    title(`How a ${TERMS.sentence} is built`),
    paragraph("Each node is a type, and leads to its members."),
    paragraph(
      menu("tree", capital(TERMS.sentence), options, place, value => address("tree", value)),
    ),
    treeQuote(tree),
    drawTree(tree),
    aside(
      `These are ${whole(data.trees.length)} short examples. For any other: `,
      command("parse"),
    ),
  ];
}

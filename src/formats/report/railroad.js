// Railroad diagrams. A laid-out part has a `width`, reaches `up` and `down` from its track, and
// has `draw(x, y)`, which gives its shapes with the track entering there.

const RAIL = { box: 12, padding: 9, gap: 12, bend: 8, between: 8, font: "13px monospace" };
const MOST_CHOICES = 12;

const track = d => svg("path", { d });
const inPictures = text =>
  text.replace(/[ \t\n\r]/g, c => ({ " ": "␣", "\t": "⇥", "\n": "↵", "\r": "␍" })[c]);

// A diagram gives its type by label, which is the name if there is one.
const typeOfDiagram = ({ type }) =>
  typesById.get(type) ?? data.types.find(each => type && each.name === type);

// In a grammar of words, a type's members say more than a name made up for it.
function ruleName(definition) {
  const type = !data.is_exact && definition !== data.diagrams[0] && typeOfDiagram(definition);
  return type ? typeTitle(type, 18) : definition.name.replaceAll("_", " ");
}

function station(kind, text, href) {
  const width = textWidth(text, RAIL.font) + 2 * RAIL.padding;
  return {
    width,
    up: RAIL.box,
    down: RAIL.box,
    draw: (x, y) =>
      svg(
        href ? "a" : "g",
        { class: kind, ...(href && { href }) },
        svg("rect", {
          x,
          y: y - RAIL.box,
          width,
          height: 2 * RAIL.box,
          rx: kind === "rule" ? 2 : RAIL.box,
        }),
        svg("text", { x: x + width / 2, y: y + 4 }, text),
      ),
  };
}

function inSequence(parts) {
  const width = sum(parts.map(part => part.width + RAIL.gap)) + RAIL.gap;
  const reach = side => Math.max(0, ...parts.map(part => part[side]));
  return {
    width,
    up: reach("up"),
    down: reach("down"),
    draw(x, y) {
      const shapes = [track(`M${x} ${y}h${RAIL.gap}`)];
      for (const part of parts) {
        x += RAIL.gap;
        shapes.push(part.draw(x, y), track(`M${x + part.width} ${y}h${RAIL.gap}`));
        x += part.width;
      }
      return shapes;
    },
  };
}

function inChoice(parts) {
  const r = RAIL.bend,
    width = Math.max(...parts.map(part => part.width)) + 4 * r,
    drops = [0];
  for (let i = 1; i < parts.length; i++)
    drops.push(drops[i - 1] + Math.max(2 * r, parts[i - 1].down + RAIL.between + parts[i].up));
  return {
    width,
    up: parts[0].up,
    down: drops.at(-1) + parts.at(-1).down,
    draw: (x, y) =>
      parts.map((part, i) => {
        const fall = drops[i] - 2 * r,
          end = `M${x + 2 * r + part.width} ${y + drops[i]}H${x + width - 2 * r}`;
        return [
          part.draw(x + 2 * r, y + drops[i]),
          track(
            i
              ? `M${x} ${y}q${r} 0 ${r} ${r}v${fall}q0 ${r} ${r} ${r}${end}q${r} 0 ${r} ${-r}v${-fall}q0 ${-r} ${r} ${-r}`
              : `M${x} ${y}h${2 * r}${end}h${2 * r}`,
          ),
        ];
      }),
  };
}

function repeated(part) {
  const r = RAIL.bend,
    width = part.width + 2 * r,
    drop = Math.max(2 * r, part.down + RAIL.between);
  return {
    width,
    up: part.up,
    down: drop + 4,
    draw: (x, y) => [
      part.draw(x + r, y),
      track(
        `M${x} ${y}h${r}m${part.width} 0h${r}m${-r} 0q${r} 0 ${r} ${r}v${drop - 2 * r}q0 ${r} ${-r} ${r}` +
          `H${x + r}q${-r} 0 ${-r} ${-r}v${2 * r - drop}q0 ${-r} ${r} ${-r}`,
      ),
      track(`M${x + width / 2 + 3} ${y + drop - 4}l-6 4l6 4`),
    ],
  };
}

const optional = part => inChoice([inSequence([]), part]);

function layOut([kind, ...parts]) {
  switch (kind) {
    case "text":
      return station(kind, shortened(inPictures(parts[0]), 40));
    case "pattern":
      return station(kind, shortened(parts[0], 60));
    case "rule":
      return station(kind, ruleName(data.diagrams[parts[0]]), address("rule", parts[0]));
    case "sequence":
      return inSequence(parts.map(layOut));
    case "option":
      return optional(layOut(parts[0]));
    case "some":
      return repeated(layOut(parts[0]));
    case "any":
      return optional(repeated(layOut(parts[0])));
    default:
      return inChoice(
        parts.length <= MOST_CHOICES + 1
          ? parts.map(layOut)
          : [
              ...parts.slice(0, MOST_CHOICES).map(layOut),
              station("more", `and ${whole(parts.length - MOST_CHOICES)} more`),
            ],
      );
  }
}

const diagramNames = new Map(
  data.is_exact
    ? data.diagrams.map(definition => [typeOfDiagram(definition), ruleName(definition)])
    : [],
);

function diagramCard(definition) {
  const laid = layOut(definition.body),
    top = laid.up + 2,
    type = typeOfDiagram(definition);
  const ends = track(`M1 ${top - 7}v14M${laid.width + 1} ${top - 7}v14`);
  return card(
    ruleName(definition),
    scrolling(
      visible(`Diagram of ${ruleName(definition)}`),
      svg(
        "svg",
        { class: "railroad", width: laid.width + 2, height: top + laid.down + 2 },
        ends,
        laid.draw(1, top),
      ),
    ),
    type?.members.length > 0 &&
      aside(
        "For example: ",
        link(
          ["type", type.type],
          memberTexts(type)
            .slice(0, 4)
            .map(text => shortened(text, 30))
            .join(" · "),
        ),
      ),
  );
}

const DIAGRAM_HELP =
  "Follow a track from left to right. A round box is text as it stands, a dashed " +
  "one a pattern, and a square one another rule.";

const diagramsSection = most =>
  section(
    "Rules",
    paragraph(DIAGRAM_HELP),
    html("div", { class: "diagrams" }, data.diagrams.slice(0, most).map(diagramCard)),
    cutNote(most, data.diagrams.length, "first", link(["rules"], "See them all")),
    aside("As text: ", command("export", "--to", "ebnf")),
  );

const rulesView = () => [title("The grammar"), diagramsSection(Infinity)];

function ruleView(place) {
  const definition = data.diagrams[place];
  if (!definition?.body) return missingView("such rule");
  const mentions = ([kind, ...parts]) =>
    kind === "rule"
      ? String(parts[0]) === place
      : parts.some(part => Array.isArray(part) && mentions(part));
  const users = data.diagrams.filter(other => other !== definition && mentions(other.body));
  return [
    title(`The rule “${ruleName(definition)}”`),
    paragraph(DIAGRAM_HELP),
    diagramCard(definition),
    users.length > 0 &&
      section("Used in", html("div", { class: "diagrams" }, users.map(diagramCard))),
  ];
}

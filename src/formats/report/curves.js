// Growth and novelty by version.

const CURVE = { width: 260, height: 84, left: 38, right: 6, top: 8, bottom: 15 };

const MEASURES = [
  { title: "Sentences", read: v => v.sentences, format: whole },
  { title: "Words", read: v => v.words, format: whole },
  { title: "Types", read: v => v.types, format: whole },
  { title: "Rules", read: v => v.rules, format: whole },
  { title: "Bits per token, whole corpus", format: decimal,
    read: v => v.tokens ? (v.grammar_bits + v.data_bits) / v.tokens : null },
  { title: "Bits per token, new batch", read: v => v.bits_per_token, format: decimal, novel: true },
  // All of a first batch is unknown, which would flatten the rest of the curve.
  { title: "Unknown tokens in batch", format: percent, novel: true,
    read: v => v.unparsed_share == null ? null : v.unknown_share },
  { title: "Unparsed in batch", read: v => v.unparsed_share, format: percent, novel: true },
];

// From 0 at the oldest version to 1 at the newest.
function placeOf(version) {
  const first = data.versions[0].version;
  return newest.version === first ? 1 : Math.max(0, (version - first) / (newest.version - first));
}

// A figure of one measure, and a function that marks a row on it.
function curve({ title, read, format, novel }, rows) {
  const { width, height, left, right, top, bottom } = CURVE;
  const known = rows.filter(row => read(row) != null);
  const highest = known.reduce((most, row) => Math.max(most, read(row)), 0) || 1;
  const x = row => left + placeOf(row.version) * (width - left - right);
  const y = value => height - bottom - value / highest * (height - top - bottom);
  const level = value => [
    svg("line", { class: "guide", x1: left, x2: width - right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 4, y: y(value) + 3, "text-anchor": "end" },
      (format === whole ? compact : format)(value))];
  const tick = row =>
    svg("text", { x: x(row), y: height - 2, "text-anchor": row === newest ? "end" : "start" },
      row.version);
  const dot = svg("circle", { class: "dot", r: 3 });
  const reading = html("b", {});
  const drawing = svg("svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title}, by version` },
    level(0), level(highest), [...new Set([data.versions[0], newest])].map(tick),
    svg("polyline", { class: "line", points: known.map(row => `${x(row)},${y(read(row))}`) }), dot);
  const figure = html("figure", novel ? { class: "novelty" } : {},
    html("figcaption", {}, html("span", {}, title), reading), drawing);
  function mark(row) {
    const value = read(row);
    fill(reading, format(value));
    build(dot, { cx: x(row), cy: y(value ?? 0), opacity: value == null ? 0 : 1 }, []);
  }
  mark(rows[rows.length - 1]);
  return { figure, drawing, mark };
}

function showTotals() {
  const totals = { versions: data.versions.length, sentences: newest.sentences,
    tokens: newest.tokens, words: newest.words, types: newest.types, rules: newest.rules };
  fill(byId("totals"), Object.entries(totals).map(([name, count]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, whole(count)))));
}

function showVersionTable() {
  fill(byId("versions"), table([
    ["Version", versionName, true],
    ...MEASURES.map(({ title, read, format }) => [title, row => format(read(row)), true]),
    ["Message", row => row.message]], data.versions));
}

function showGrowth() {
  const slider = byId("version"), last = data.versions.length - 1;
  const curves = MEASURES.map(measure => curve(measure, data.versions));
  function choose(index) {
    slider.value = index;
    const row = data.versions[slider.value];
    slider.setAttribute("aria-valuetext", visible(versionName(row)));
    fill(byId("version-name"), versionName(row));
    curves.forEach(each => each.mark(row));
  }
  for (const { drawing } of curves)
    drawing.addEventListener("pointermove", event => {
      const box = drawing.getBoundingClientRect();
      const across = (event.clientX - box.left) / box.width * CURVE.width - CURVE.left;
      choose(Math.round(across / (CURVE.width - CURVE.left - CURVE.right) * last));
    });
  Object.assign(slider, { min: 0, max: last });
  slider.addEventListener("input", () => choose(slider.value));
  fill(byId("curves"), curves.map(each => each.figure));
  choose(last);
  showTotals();
  byId("versions").parentNode.addEventListener("toggle", showVersionTable, { once: true });
}

// The data, and the builders that every section uses. Text enters the page only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const newest = data.versions[data.versions.length - 1];
const typesById = new Map(data.types.map(type => [type.type, type]));

const byId = id => document.getElementById(id);

// Controls would be invisible, and overrides would reorder the text around them.
const visible = text => String(text).replace(
  /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
  c => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));

function fill(node, ...children) {
  const shown = children.flat(Infinity).filter(child => child != null && child !== false);
  node.replaceChildren(...shown.map(child => child instanceof Node ? child : visible(child)));
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const formatter = options => {
  const format = new Intl.NumberFormat("en", options);
  return value => value == null ? "–" : format.format(value);
};
const whole = formatter({ maximumFractionDigits: 0 });
const signed = formatter({ maximumFractionDigits: 0, signDisplay: "exceptZero" });
const decimal = formatter({ maximumSignificantDigits: 3 });
const compact = formatter({ notation: "compact", maximumSignificantDigits: 3 });
const percent = formatter({ style: "percent", maximumSignificantDigits: 3 });
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

const versionName = version => `${version.version}${version.tag ? " " + version.tag : ""}`;
const note = (...children) => html("span", { class: "note" }, children);
const list = (kind, items) => html("ul", { class: kind }, items.map(item => html("li", {}, item)));

// A sentence with its tokens from `first` up to `last` marked.
function marked(text, first, last) {
  if (!(first < last)) return text;
  const words = text.split(" ");
  return [words.slice(0, first).join(" "), " ", html("mark", {}, words.slice(first, last).join(" ")),
    " ", words.slice(last).join(" ")];
}

// Each column is a heading, a function of the row, and whether it holds numbers.
function table(columns, rows) {
  const cell = (tag, numeric, content) => html(tag, numeric ? { class: "number" } : {}, content);
  return html("table", {},
    html("tr", {}, columns.map(([heading, , numeric]) => cell("th", numeric, heading))),
    rows.map(row =>
      html("tr", {}, columns.map(([, read, numeric]) => cell("td", numeric, read(row))))));
}

// A link to the type's entry if it has one. `types.js` follows these links.
const typeLink = (id, text = id) =>
  typesById.has(id) ? html("a", { href: "#types", "data-type": id }, text) : text;

const typeTitle = type => type.label && type.label !== type.type
  ? `${type.type} ${type.label}` : type.type;

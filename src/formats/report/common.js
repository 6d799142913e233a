// The data, and the builders that every view uses. Text enters the page only as text nodes.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const newest = data.versions.at(-1);
const versionRows = new Map(data.versions.map(row => [row.version, row]));
const typesById = new Map(data.types.map(type => [type.type, type]));
const templatesById = new Map(data.templates.map(template => [template.template, template]));
const hasCategories = data.types.some(type => type.category_name);
const hasFrames = data.templates.length > 0 && !data.is_log;

// The members that a search can find, with their uses. A log's values are in no rule.
for (const type of data.types)
  type.values = new Map([
    ...Object.entries(type.values),
    ...(type.open ? type.members.map(member => [member.expression, member.frequency]) : []),
  ]);

// What this kind of text calls its parts.
const TERMS = {
  sentence: data.is_exact ? "sample" : data.is_log ? "line" : "sentence",
  word: data.is_exact ? "token" : "word",
  template: data.is_log ? "template" : "frame",
  field: data.is_log ? "field" : "slot",
};

// ---- Elements ----

// Controls would be invisible, and overrides would reorder the text around them.
const visible = text =>
  String(text).replace(
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    c => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"),
  );

function fill(node, ...children) {
  const shown = children.flat(Infinity).filter(child => child != null && child !== false);
  node.replaceChildren(...shown.map(child => (child instanceof Node ? child : visible(child))));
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

const note = (...children) => html("span", { class: "note" }, children);
const paragraph = (...children) => html("p", {}, children);
const aside = (...children) => html("p", { class: "note" }, children);
const title = (...children) => html("h1", {}, children);
const section = (heading, ...children) => html("section", {}, html("h2", {}, heading), children);
const card = (heading, ...children) =>
  html("div", { class: "card" }, html("h3", {}, heading), children);
const cards = (...children) => html("div", { class: "cards" }, children);
const list = (kind, items) =>
  html(
    "ul",
    { class: kind },
    items.map(item => html("li", {}, item)),
  );
const scrolling = (label, content) =>
  html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": label }, content);
const between = (items, separator) => items.map((item, i) => (i ? [separator, item] : item));

// Each column is a heading, a function of the row, and whether it holds numbers.
function table(columns, rows) {
  const cell = (tag, numeric, content) => html(tag, numeric ? { class: "number" } : {}, content);
  return html(
    "table",
    {},
    html(
      "tr",
      {},
      columns.map(([heading, , numeric]) => cell("th", numeric, heading)),
    ),
    rows.map(row =>
      html(
        "tr",
        {},
        columns.map(([, read, numeric]) => cell("td", numeric, read(row))),
      ),
    ),
  );
}

// ---- Addresses: each view has one, so that Back and a shared link work ----

const address = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");
const link = (parts, ...children) => html("a", { href: address(...parts) }, children);

// Choosing one of the options, each a value and a text, goes to `addressOf(value)`.
function menu(id, label, options, chosen, addressOf) {
  const select = html(
    "select",
    { id },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  select.value = chosen;
  select.addEventListener("change", () => {
    location.hash = addressOf(select.value);
  });
  return html("label", {}, label, " ", select);
}

// ---- Words and figures ----

const formatter = options => {
  const format = new Intl.NumberFormat("en", options);
  return value => (value == null ? "–" : format.format(value));
};
const whole = formatter({ maximumFractionDigits: 0 });
const decimal = formatter({ maximumSignificantDigits: 2 });
const precise = formatter({ maximumSignificantDigits: 3 });
const percent = formatter({ style: "percent", maximumSignificantDigits: 2 });
const plural = noun => noun + (/(ch|s)$/.test(noun) ? "es" : "s");
const counted = (count, noun) => `${whole(count)} ${count === 1 ? noun : plural(noun)}`;
const capital = text => text[0].toUpperCase() + text.slice(1);
const sum = values => values.reduce((total, value) => total + value, 0);
const descending = (items, read) => [...items].sort((a, b) => read(b) - read(a));
const shortened = (text, most) =>
  [...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text;

// Tokens joined by spaces, as the text had them.
const spelled = tokens =>
  data.is_exact && tokens.includes(" ") ? tokens.replaceAll(" ", "").replaceAll("␣", " ") : tokens;

const shellWord = text => (/^[\w./=:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
const command = (verb, ...words) =>
  html("code", {}, ["gramstore", verb, data.store, ...words].map(shellWord).join(" "));

// Says what a list leaves out, and where to find that.
const cutNote = (shown, total, which, more) =>
  shown < total && aside(`The ${whole(shown)} ${which} of ${whole(total)}. `, more);

// ---- Quotes ----

const sourceName = source => (source === "-" ? "standard input" : source.split("/").pop());

function markedText([place, start, end]) {
  const characters = [...data.texts[place][0]];
  const piece = (from, to) => characters.slice(from, to).join("");
  return [piece(0, start), piece(start, end), piece(end)];
}

function quotation(quote, ...after) {
  if (!quote) return null;
  const [, source, line] = data.texts[quote[0]],
    [before, marked, rest] = markedText(quote);
  return html(
    "div",
    { class: "quote" },
    html(
      "span",
      { class: "text" },
      before,
      before || rest ? marked && html("mark", {}, marked) : marked,
      rest,
    ),
    " ",
    html(
      "cite",
      { title: visible(data.sources[source]) },
      `${sourceName(data.sources[source])}:${line}`,
    ),
    " ",
    after,
  );
}

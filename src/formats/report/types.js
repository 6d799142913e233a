// The browser of types: a searchable list, and the entry of the chosen one.

const MOST_LISTED = 300; // more rows would slow each keystroke, and a search narrows them
const MOST_RARE_MATCHES = 20;

let listedTypes = [];
let chosenType = null;

const searchQuery = () => byId("search").value.trim().normalize().toLowerCase();
const expressionsOf = type => type.members.map(member => member.expression);

// Lower is better; Infinity is no match.
function matchRank(type, query) {
  type.searched ??= [type.type, type.name ?? ""].concat(expressionsOf(type), type.words ?? [])
    .map(text => text.toLowerCase());
  if (type.searched.includes(query)) return 0;
  return type.searched.some(text => text.includes(query)) ? 1 : Infinity;
}

// The type's words that the search found, but that are too rare for its list of members.
function rareMatches(type) {
  const query = searchQuery(), shown = new Set(expressionsOf(type));
  if (!query) return [];
  return (type.words ?? []).filter(word => word.toLowerCase().includes(query) && !shown.has(word))
    .sort((a, b) => a.length - b.length).slice(0, MOST_RARE_MATCHES);
}

function matchingTypes(query) {
  if (!query) return data.types;
  return [0, 1].flatMap(rank => data.types.filter(type => matchRank(type, query) === rank));
}

function typeOption(type) {
  const option = html("div", { role: "option", id: `type-${type.type}` },
    html("div", {}, html("b", {}, type.type, type.name && ` ${type.name}`), " ",
      note(`${type.kind}, ${counted(type.frequency, "use")}`)),
    html("div", {}, expressionsOf(type).slice(0, 12).join(" · ")));
  option.addEventListener("click", () => chooseType(type));
  return option;
}

function listTypes() {
  const matches = matchingTypes(searchQuery());
  listedTypes = matches.slice(0, MOST_LISTED);
  fill(byId("type-list"), listedTypes.map(typeOption));
  const cut = data.types.length < data.type_count;
  fill(byId("matches"), `${whole(matches.length)} of ${counted(data.type_count, "type")}`,
    matches.length > MOST_LISTED && `; the first ${MOST_LISTED} are listed`,
    cut && `; the page holds the ${whole(data.types.length)} most useful`);
  chooseType(listedTypes[0]);
}

const sourceName = source => source === "-" ? "standard input" : source.split("/").pop();

const exampleItem = ({ text, first, last, source, line }) => [
  marked(text, first, last), " ", source && note(`${sourceName(source)}:${line}`), " ",
  treeLink(text)];

const ruleTable = (rules, withHead) => table([
  ["Uses", rule => whole(rule.frequency), true],
  ["Share", rule => percent(rule.probability), true],
  ["Rule", rule => [withHead && [typeLink(rule.head), " → "], rule.text]]], rules);

function typeEntry(type) {
  const part = (heading, items, draw) => items?.length > 0 && [html("h4", {}, heading), draw(items)];
  const chips = key => items =>
    list("chips", items.map(item => [item[key], " ", note(whole(item.frequency))]));
  const uses = { title: "Uses", read: row => row.frequency, format: whole };
  return [
    html("h3", {}, typeTitle(type)),
    note(`${counted(type.frequency, "use")}, ${counted(type.rule_count, "rule")}, `,
      `since version ${type.first_version}`),
    part("Rarer members that match", rareMatches(type), words => list("chips", words)),
    part(type.estimated ? "Members, with estimated counts" : "Members", type.members,
      chips("expression")),
    part("Examples", type.examples, examples => list("items", examples.map(exampleItem))),
    part("Contexts", type.contexts, chips("context")),
    part("Rules", type.rules, rules => ruleTable(rules, false)),
    part("Used in", type.used_in, rules => ruleTable(rules, true)),
    part("History", type.history, history => curve(uses, history).figure),
    part("Lineage", type.lineage, events => list("items", events.map(lineageItem))),
    !type.examples && html("p", { class: "note" },
      `For examples and rules, run: gramstore show STORE ${type.type}`)];
}

function chooseType(type) {
  const box = byId("type-list"), option = type && byId(`type-${type.type}`);
  chosenType = type;
  box.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  box.setAttribute("aria-activedescendant", option?.id ?? "");
  fill(byId("type-detail"), type ? typeEntry(type) : note("No type matches."));
  byId("type-detail").scrollTop = 0;
  if (!option) return;
  option.setAttribute("aria-selected", "true");
  const lowest = option.offsetTop + option.offsetHeight - box.clientHeight;
  box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), option.offsetTop);
}

function moveInList(event) {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
  if (event.target === byId("type-list")) Object.assign(steps, { Home: -Infinity, End: Infinity });
  if (!(event.key in steps)) return;
  event.preventDefault();
  const wanted = listedTypes.indexOf(chosenType) + steps[event.key];
  chooseType(listedTypes[Math.max(0, Math.min(wanted, listedTypes.length - 1))]);
}

function followTypeLink(event) {
  const id = event.target.closest("[data-type]")?.getAttribute("data-type");
  if (!id) return;
  event.preventDefault();
  if (!byId(`type-${id}`)) {
    byId("search").value = id;
    listTypes();
  }
  chooseType(typesById.get(id));
  byId("types").scrollIntoView();
  byId("type-list").focus({ preventScroll: true });
}

function showTypes() {
  byId("search").addEventListener("input", listTypes);
  byId("search").addEventListener("keydown", moveInList);
  byId("type-list").addEventListener("keydown", moveInList);
  document.addEventListener("click", followTypeLink);
  listTypes();
}

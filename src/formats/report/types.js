// Types: how one is shown in a line, its own view, and lists of them.

const MOST_LISTED = 300; // more rows make a list slow, and a search narrows it

const memberTexts = type => type.members.map(member => spelled(member.expression) || "(empty)");

// Its name, else as many of its commonest members as fit in about `room` characters.
function typeTitle(type, room = 44) {
  if (type.name) return type.name;
  if (type.type === "S") return `whole ${TERMS.sentence}`;
  const members = memberTexts(type),
    shown = members.slice(0, 1);
  if (!members.length) return shortened(type.label, room);
  while (
    shown.length < members.length &&
    [...shown, members[shown.length]].join(" · ").length <= room
  )
    shown.push(members[shown.length]);
  const text = shortened(shown.join(" · "), room);
  return (shown.length < members.length || type.open) && !text.endsWith("…") ? text + " …" : text;
}

function typeRole(type) {
  if (type.type === "S") return "the start";
  if (type.kind === "sentences") return `kind of ${TERMS.sentence}`;
  if (diagramNames.has(type)) return diagramNames.get(type);
  if (type.category_name) return type.category_name.replace("adposition", "preposition");
  if (type.open && data.templates.length) return TERMS.field;
  return type.kind === "words" ? `class of ${plural(TERMS.word)}` : "phrase";
}

const typeLink = (type, room) => link(["type", type.type], typeTitle(type, room));
const typeChip = (type, room = 22) =>
  type
    ? html(
        "a",
        { class: "slot", href: address("type", type.type), title: visible(typeTitle(type, 80)) },
        typeTitle(type, room),
      )
    : html("span", { class: "slot" }, "…");

const typeRow = (type, room = 90) => [
  typeLink(type, room),
  " ",
  note(`${typeRole(type)}, ${counted(type.frequency, "use")}`),
];
const typeRows = (types, room) =>
  list(
    "items",
    types.map(type => typeRow(type, room)),
  );

function memberChips(type, most = Infinity) {
  const texts = memberTexts(type);
  return list(
    "chips",
    type.members
      .slice(0, most)
      .map(({ expression, frequency }, i) => [
        type.kind === "words" && expression
          ? link(["word", expression], texts[i])
          : shortened(texts[i], 120),
        " ",
        note((type.estimated ? "≈" : "") + whole(frequency)),
      ]),
  );
}

const widerTypes = type =>
  data.types.filter(
    other => other.type !== "S" && other.parts.some(place => data.types[place] === type),
  );

const exampleItem = ({ quote, tree }) =>
  quotation(quote, tree != null && link(["tree", tree], "tree"));

const ruleTable = rules =>
  table(
    [
      ["Uses", ([frequency]) => whole(frequency), true],
      [
        "Made of",
        ([, body]) =>
          between(
            body.map(part => (typeof part === "string" ? part : typeChip(data.types[part]))),
            " ",
          ),
      ],
    ],
    rules,
  );

function lineageItem({ version, operator, type, source }) {
  const named = id =>
    typesById.has(id) ? typeChip(typesById.get(id)) : `a type that is not listed (${id})`;
  return [
    note(`version ${version}`),
    " ",
    operator === "merge"
      ? [named(source), " merged into ", named(type)]
      : operator === "split"
        ? [named(type), " split off from ", named(source)]
        : "first found",
  ];
}

function membersSection(type) {
  const total = type.parts.length ? 0 : type.open ? type.rule_count : type.values.size;
  const more = command("show", type.type, "--all");
  return section(
    "Commonest members",
    memberChips(type),
    type.estimated && aside("≈ marks a count that is estimated from a sample."),
    cutNote(type.members.length, total, "commonest", more) ||
      (total < type.members.length && aside("There may be more: ", more)),
  );
}

function typeView(id) {
  const type = typesById.get(id);
  if (!type) return missingView(`type ${id}`);
  const wider = widerTypes(type),
    parts = type.parts.map(place => data.types[place]);
  const holders = data.templates.filter(template =>
    template.fields.some(field => field.type === id),
  );
  const own = data.templates.filter(template => data.types[template.kind] === type);
  const hasRules =
    !own.length &&
    type.rules.some(([, body]) => body.length > 1 && body.some(part => typeof part !== "string"));
  return [
    title(typeTitle(type, 60)),
    paragraph(
      `${capital(typeRole(type))}, used ${counted(type.frequency, "time")} since version `,
      `${type.first_version}. Its id is ${id}.`,
      type.open && " It is open: new members keep coming, and are no change to the grammar.",
    ),
    own.length
      ? templateSection(`Its ${plural(TERMS.template)}`, own, MOST_LISTED)
      : membersSection(type),
    type.examples.length > 0 &&
      section(
        "Examples",
        list("items", type.examples.map(exampleItem)),
        aside("For every use: ", command("find", `{${id}}`)),
      ),
    hasChart(type) &&
      section(
        "Where it is used",
        chart(`Uses in each 10,000 tokens`, ratesOf(type.by_batch, "tokens"), rate =>
          precise(1e4 * rate),
        ),
      ),
    holders.length > 0 &&
      templateSection(`${capital(plural(TERMS.template))} that have it`, holders, 10),
    wider.length > 0 && section("Part of", typeRows(wider)),
    parts.length > 0 && section("Takes in", typeRows(parts.slice(0, MOST_LISTED))),
    hasRules &&
      section(
        "Rules",
        ruleTable(type.rules),
        cutNote(type.rules.length, type.rule_count, "commonest", command("show", id, "--all")),
      ),
    type.lineage?.some(event => event.operator !== "create") &&
      section("Latest merges and splits", list("items", type.lineage.map(lineageItem))),
  ];
}

const typesInRole = role =>
  descending(
    data.types.filter(type => typeRole(type) === role),
    type => type.frequency,
  );

// The roles that some type plays, most used first.
const typeRoles = () =>
  descending([...new Set(data.types.map(typeRole))], role =>
    sum(typesInRole(role).map(type => type.frequency)),
  );

function typesView(role = "") {
  const types = role ? typesInRole(role) : data.types;
  const options = [["", "every role"], ...typeRoles().map(each => [each, each])];
  return [
    title("Types"),
    paragraph(
      `A type is a set of ${plural(TERMS.word)} or phrases that stand in the same places. `,
      role ? "The commonest come first." : "Those that tell most come first.",
    ),
    paragraph(menu("role", "Show", options, role, value => address("types", value))),
    typeRows(types.slice(0, MOST_LISTED)),
    cutNote(Math.min(types.length, MOST_LISTED), role ? types.length : data.type_count, "first", [
      "Search for others, or run ",
      command("types", "--all"),
    ]),
  ];
}

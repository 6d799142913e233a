// The templates of a log, and the frames of utterances.

const BLANK = "<*>";

const timeText = time => time.slice(0, 19).replace("T", " ");

// With each field, which the text has as <*>, {id} or {name}, as a link to its type.
function templateText({ text, fields = [] }) {
  const pieces = [];
  for (const { type, name } of fields) {
    const blank = [BLANK, `{${name ?? type}}`, `{${type}}`]
      .filter(each => text.includes(each))
      .sort((a, b) => text.indexOf(a) - text.indexOf(b))[0];
    if (!blank) break;
    pieces.push(text.slice(0, text.indexOf(blank)), typeChip(typesById.get(type), 20));
    text = text.slice(text.indexOf(blank) + blank.length);
  }
  return html("span", { class: "template" }, pieces, text);
}

const templateLink = template => link(["template", template.template], template.template);

function templateTable(templates) {
  const charted = data.is_log && templates.some(hasChart);
  return table(
    [
      ["Id", templateLink, true],
      ["Count", template => whole(template.frequency), true],
      [capital(TERMS.template), templateText],
      ...(charted ? [["By batch", template => bars(template.by_batch, whole)]] : []),
    ],
    templates,
  );
}

const templateSection = (heading, templates, most, total = templates.length, more = null) =>
  section(
    heading,
    templateTable(templates.slice(0, most)),
    cutNote(
      Math.min(most, templates.length),
      total,
      "commonest",
      more ?? ["For all: ", command("templates")],
    ),
  );

function templateView(id) {
  const template = templatesById.get(id);
  if (!template) return missingView(`${TERMS.template} ${id}`);
  const first = data.batches.find(batch => batch.version === template.first_version);
  const fields = template.fields.map(field => typesById.get(field.type)).filter(Boolean);
  return [
    title(templateText(template)),
    paragraph(
      `${capital(TERMS.template)} ${id} fits ${counted(template.frequency, TERMS.sentence)}, `,
      `${percent(template.frequency / newest.sentences)} of all. `,
      first && ["It first came with ", batchLink(first), ". "],
      template.first_time &&
        `Seen from ${timeText(template.first_time)} to ${timeText(template.last_time)} UTC.`,
    ),
    section("Its first use", quotation(template.example)),
    hasChart(template) &&
      section(
        "When it is used",
        chart(`${capital(plural(TERMS.sentence))} in each batch`, template.by_batch, whole),
      ),
    fields.length > 0 &&
      section(
        capital(plural(TERMS.field)),
        cards(fields.map((type, i) => card([`${i + 1}. `, typeLink(type)], memberChips(type, 8)))),
      ),
  ];
}

const templatesView = () => [
  title(capital(plural(TERMS.template))),
  templateSection("Commonest first", data.templates, Infinity, data.template_count),
];

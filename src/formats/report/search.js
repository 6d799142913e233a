// What is this word: its class first, then whatever else matches.

const MOST_MATCHES = 20;

const folded = text => text.normalize().toLowerCase();
const wordsByText = new Map(data.words.map(word => [word[0], word]));

// The types that have this very member, the one that has most of its uses first.
const typesWithValue = value =>
  descending(
    data.types.filter(type => type.values.has(value)),
    type => type.values.get(value),
  );

// A word that is all but alone in its class is shown in the wider one.
function classCard(own, value) {
  const type = (own.members.length < 3 && widerTypes(own)[0]) || own;
  return card(
    [`${capital(typeRole(type))}: `, typeLink(type)],
    aside(`It stands here ${counted(own.values.get(value), "time")}. The commonest members are:`),
    memberChips(type, 15),
    widerTypes(type)
      .slice(0, 1)
      .map(wider => aside("The wider class: ", typeLink(wider, 70))),
  );
}

function valueEntry(value) {
  const word = wordsByText.get(value),
    types = typesWithValue(value);
  return html(
    "section",
    { class: "entry" },
    html("h2", {}, spelled(value)),
    word && [
      paragraph(
        `Used ${counted(word[1], "time")}, first in `,
        batchLink(data.batches[word[2]]),
        ":",
      ),
      quotation(word[3]),
    ],
    types.length
      ? cards(types.slice(0, 3).map(type => classCard(type, value)))
      : aside("It is in no class on this page: it is a fixed part of rules, or of longer values."),
    cutNote(3, types.length, "commonest of its types,"),
    aside("For every use: ", command("find", value)),
  );
}

let searchable = null; // each word and value, commonest first, with its folded form

function textsMatching(query) {
  searchable ??= [
    ...new Set([...wordsByText.keys(), ...data.types.flatMap(type => [...type.values.keys()])]),
  ].map(text => [text, folded(spelled(text))]);
  return searchable.filter(([, form]) => form.includes(query));
}

function searchView(typed = "") {
  const query = folded(typed.trim());
  if (!query)
    return [
      title("What is this word?"),
      paragraph("Type a word, a value, or a type's name or id."),
    ];
  const matches = textsMatching(query);
  const exact = descending(
    matches.filter(([, form]) => form === query),
    ([text]) => +(text === typed.trim()),
  );
  const partial = descending(
    matches.filter(([, form]) => form !== query),
    ([, form]) => +form.startsWith(query),
  );
  const named = data.types.filter(
    type => folded(type.type) === query || folded(type.name ?? "").includes(query),
  );
  const phrases = data.types.filter(
    type =>
      type.kind === "phrases" &&
      !type.open &&
      query.includes(" ") &&
      type.members.some(member => folded(member.expression) === query),
  );
  const types = [...new Set([...named, ...phrases])];
  const templates = data.templates.filter(
    template => folded(template.template) === query || folded(template.text).includes(query),
  );
  return [
    title(`“${typed.trim()}”`),
    exact.map(([text]) => valueEntry(text)),
    types.length > 0 && section("Types", typeRows(types)),
    templates.length > 0 &&
      templateSection(`${capital(plural(TERMS.template))} that have it`, templates, MOST_MATCHES),
    partial.length > 0 &&
      section(
        "Longer ones that have it",
        list(
          "chips",
          partial.slice(0, MOST_MATCHES).map(([text]) => link(["word", text], spelled(text))),
        ),
        cutNote(MOST_MATCHES, partial.length, "first"),
      ),
    !matches.length &&
      !types.length &&
      !templates.length &&
      paragraph("Nothing on this page matches."),
    !exact.length &&
      aside(
        data.words.length < data.word_count &&
          `The page has the ${whole(data.words.length)} commonest of ${counted(data.word_count, TERMS.word)}. `,
        "To search the text itself: ",
        command("find", typed.trim()),
      ),
  ];
}

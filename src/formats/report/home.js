// What is in here: an introduction, what stands out, and what suits the kind of text.

const PHRASE_ROLES = ["noun phrase", "prepositional phrase", "verb phrase"];
const PLEASANT_TREE_WORDS = 11;

function whatWasFound() {
  if (data.is_log)
    return `${counted(data.template_count, "template")}: messages that differ only in their fields`;
  if (hasFrames)
    return `${counted(data.template_count, "frame")}: ways of saying things, with slots for the values`;
  if (hasCategories) return "classes of words, and the phrases that are built of them";
  return `a grammar of ${counted(data.diagrams.length || newest.rules, "rule")}`;
}

const introduction = () => [
  title("What is in here"),
  html(
    "p",
    { class: "lead" },
    newest.sentences
      ? [
          `${counted(newest.sentences, TERMS.sentence)}, with ${whole(data.word_count)} different `,
          `${plural(TERMS.word)}, came in ${counted(data.batches.length, "batch")}. From them, gramstore has found `,
        ]
      : "No text has come in yet. The store holds ",
    whatWasFound(),
    ".",
  ),
  aside(
    `This is version ${newest.version} of the store, learned by the method ${newest.method}. `,
    "Follow any link for its evidence.",
  ),
];

function mostNovelCard() {
  const measured = data.batches.filter(batch => noveltyOf(batch) != null);
  return (
    measured.length > 1 &&
    card(
      "The most novel batches",
      list(
        "items",
        descending(measured, noveltyOf)
          .slice(0, 3)
          .map(batch => [
            batchLink(batch),
            " ",
            note(
              `${precise(noveltyOf(batch))} bits a token, ${counted(batch.new_words, `new ${TERMS.word}`)}`,
            ),
          ]),
      ),
      aside(
        "The hardest to predict from what came before them",
        measured.some(isSampled) && ", by a sample of each",
        ".",
      ),
    )
  );
}

function newestBatchCard() {
  const batch = data.batches.at(-1),
    words = wordsFirstIn(batch).slice(0, 8);
  return card(
    ["The newest batch, ", batchLink(batch)],
    paragraph(`It brought ${batchGains(batch)}.`),
    data.is_log
      ? list("items", templatesFirstIn(batch).slice(0, 3).map(templateText))
      : list(
          "chips",
          words.map(([word]) => link(["word", word], word)),
        ),
  );
}

function differenceCard() {
  const left = data.batches.at(-1),
    right = data.batches.length > 2 ? restOf(left) : data.batches[0];
  const [[, findings]] = differencesBetween(left, right);
  const higher = findings.filter(finding => finding.side === 0).slice(0, data.is_log ? 3 : 8);
  return (
    higher.length > 0 &&
    card(
      link(
        ["differs", left.version, right.version],
        `More in ${batchName(left)} than in ${batchName(right)}`,
      ),
      list(
        data.is_log ? "items" : "chips",
        higher.map(finding => subjectOf(finding.subject)),
      ),
    )
  );
}

const highlights = () =>
  data.batches.length > 1 &&
  section("What stands out", cards(mostNovelCard(), newestBatchCard(), differenceCard()));

const typeCards = types =>
  cards(
    types.map(type =>
      html(
        "div",
        { class: "card" },
        typeLink(type, 70),
        html("div", {}, note(`${typeRole(type)}, ${counted(type.frequency, "use")}`)),
      ),
    ),
  );

const allTypesLink = () => link(["types"], `All ${counted(data.type_count, "type")}`);

function logSections() {
  const rarest = data.templates.slice(25).slice(-5).reverse();
  return [
    templateSection(
      "Templates",
      data.templates,
      25,
      data.template_count,
      link(["templates"], "See more"),
    ),
    rarest.length > 0 &&
      data.templates.length === data.template_count &&
      section("The rarest templates", templateTable(rarest)),
  ];
}

function frameSections() {
  const kinds = typesInRole(`kind of ${TERMS.sentence}`),
    slots = typesInRole(TERMS.field);
  const framesOf = kind => data.templates.filter(frame => data.types[frame.kind] === kind);
  return [
    section(
      "Kinds of sentence, and their commonest frames",
      cards(
        kinds.slice(0, 12).map(kind =>
          card(
            link(
              ["type", kind.type],
              kind.name && `${kind.name}: `,
              `${counted(kind.frequency, "sentence")} in ${counted(kind.rule_count, "frame")}`,
            ),
            list(
              "items",
              framesOf(kind)
                .slice(0, 4)
                .map(frame => [
                  templateText(frame),
                  " ",
                  link(["template", frame.template], note(whole(frame.frequency))),
                ]),
            ),
          ),
        ),
      ),
      cutNote(
        12,
        kinds.length,
        "commonest",
        link(["types", `kind of ${TERMS.sentence}`], "See them all"),
      ),
    ),
    slots.length > 0 &&
      section(
        "Slots, and their commonest values",
        typeCards(slots.slice(0, 12)),
        cutNote(12, slots.length, "commonest", link(["types", TERMS.field], "See them all")),
      ),
  ];
}

function classSection() {
  const classes = data.types.filter(
    type => type.kind === "words" && !type.parts.length && type.members.length > 2,
  );
  return (
    classes.length > 0 &&
    section(
      "Word classes",
      paragraph(
        "Words that stand in the same places.",
        hasCategories && " The parts of speech are guesses.",
      ),
      typeCards(classes.slice(0, 9)),
      aside(`The ${Math.min(9, classes.length)} that tell most. `, allTypesLink()),
    )
  );
}

function phraseSection() {
  const roles = (hasCategories ? PHRASE_ROLES : ["phrase"]).filter(
    role => typesInRole(role).length,
  );
  return (
    roles.length > 0 &&
    section(
      "Phrases",
      cards(
        roles.map(role =>
          card(
            capital(plural(role)),
            list(
              "items",
              typesInRole(role)
                .slice(0, 4)
                .map(type => [typeLink(type, 60), " ", note(whole(type.frequency))]),
            ),
            cutNote(
              4,
              typesInRole(role).length,
              "commonest types",
              link(["types", role], "See more"),
            ),
          ),
        ),
      ),
    )
  );
}

function treeSection() {
  const oddness = each =>
    Math.abs(each.words.length - PLEASANT_TREE_WORDS) + readTree(each).children.length;
  const [tree] = descending(data.trees, each => -oddness(each));
  return (
    tree &&
    section(
      `How a ${TERMS.sentence} is built`,
      treeQuote(tree),
      drawTree(tree),
      aside(link(["tree", data.trees.indexOf(tree)], "More trees")),
    )
  );
}

function homeView() {
  const drawsRules = data.diagrams.length > 0 && !hasCategories;
  return [
    introduction(),
    highlights(),
    data.is_log ? logSections() : hasFrames && frameSections(),
    drawsRules && diagramsSection(20),
    hasCategories || (!drawsRules && !data.templates.length)
      ? [classSection(), phraseSection()]
      : aside(allTypesLink()),
    !data.is_log && treeSection(),
  ];
}

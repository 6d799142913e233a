// What is new: one batch at a time, and the figures of every version.

const NEW_WORDS_QUOTED = 8,
  NEW_WORDS_LISTED = 60;

const noveltyOf = batch => versionRows.get(batch.version)?.bits_per_token ?? null;
const isSampled = batch => versionRows.get(batch.version).measured_sentences < batch.sentences;
const batchNumbered = version => data.batches.find(batch => String(batch.version) === version);
const batchOptions = batches => batches.map(batch => [batch.version, batchName(batch)]);
const wordsFirstIn = batch =>
  descending(
    data.words.filter(word => data.batches[word[2]] === batch),
    word => word[4],
  );
const templatesFirstIn = batch =>
  data.templates.filter(template => template.first_version === batch.version);

function batchGains(batch) {
  const allListed = data.templates.length === data.template_count;
  return (
    `${counted(batch.sentences, TERMS.sentence)}, with ` +
    (data.is_log && allListed
      ? counted(templatesFirstIn(batch).length, "new template")
      : counted(batch.new_words, `new ${TERMS.word}`))
  );
}

function noveltyParagraph(batch) {
  const row = versionRows.get(batch.version);
  if (row?.unparsed_share == null) return null;
  return paragraph(
    `The grammar of the time could not parse ${percent(row.unparsed_share)} of them in full, and needed `,
    `${precise(row.bits_per_token)} bits to predict each token. `,
    isSampled(batch) &&
      note(
        `These two figures, and the surprises below, are from a sample of ${counted(row.measured_sentences, TERMS.sentence)}.`,
      ),
  );
}

function newWordsSection(batch) {
  const words = wordsFirstIn(batch).slice(0, NEW_WORDS_LISTED);
  const entry = ([word, , , , uses]) => [link(["word", word], word), " ", note(whole(uses))];
  return (
    batch.new_words > 0 &&
    section(
      `New ${plural(TERMS.word)}`,
      aside("With their uses in this batch."),
      list(
        "items",
        words.slice(0, NEW_WORDS_QUOTED).map(word => [entry(word), quotation(word[3])]),
      ),
      list("chips", words.slice(NEW_WORDS_QUOTED).map(entry)),
      cutNote(words.length, batch.new_words, "commonest"),
    )
  );
}

function newTemplatesSection(batch) {
  const templates = templatesFirstIn(batch);
  return (
    templates.length > 0 && [
      templateSection(`New ${plural(TERMS.template)}`, templates, data.is_log ? 50 : 10),
      data.templates.length < data.template_count &&
        aside(
          `Only the ${whole(data.templates.length)} commonest ${plural(TERMS.template)} of the store are counted here.`,
        ),
    ]
  );
}

function batchView(version) {
  if (!data.batches.length) return [title("What is new"), paragraph("No text has come in yet.")];
  const batch = version ? batchNumbered(version) : data.batches.at(-1);
  if (!batch) return missingView(`batch ${version}`);
  const message = versionRows.get(batch.version)?.message,
    isFirst = batch === data.batches[0];
  return [
    title(`What is new in ${batchName(batch)}`),
    paragraph(
      menu("batch", "Batch", batchOptions(data.batches), batch.version, value =>
        address("new", value),
      ),
    ),
    html(
      "p",
      { class: "lead" },
      `It brought ${batchGains(batch)}.`,
      isFirst && " It is the first, so everything in it is new.",
      message && ` Its message: “${message}”`,
    ),
    noveltyParagraph(batch),
    chartedBatches.length > 2 &&
      chart(
        "How novel each batch was, in bits a token",
        chartedBatches.map(noveltyOf),
        precise,
        batch,
      ),
    newTemplatesSection(batch),
    batch.surprises?.length > 0 &&
      section(
        `The most surprising ${plural(TERMS.sentence)}`,
        list(
          "items",
          batch.surprises.map(quote => quotation(quote)),
        ),
      ),
    newWordsSection(batch),
    aside(link(["versions"], "The figures of every version")),
  ];
}

function versionsView() {
  const figure = (heading, key, format = whole) => [heading, row => format(row[key]), true];
  return [
    title("The figures of every version"),
    paragraph(
      "The first four are totals so far. The last three are of the version's own batch, under the ",
      "grammar before it, and rest on as many sentences as were measured.",
    ),
    scrolling(
      "Versions",
      table(
        [
          ["Version", row => row.version, true],
          ["Tag", row => row.tag],
          ["Made by", row => row.action],
          figure(capital(plural(TERMS.sentence)), "sentences"),
          figure(capital(plural(TERMS.word)), "words"),
          figure("Types", "types"),
          figure("Rules", "rules"),
          figure("Measured", "measured_sentences"),
          figure("Unparsed", "unparsed_share", percent),
          figure("Bits a token", "bits_per_token", precise),
        ],
        data.versions,
      ),
    ),
    aside("For how the grammar changed between two versions: ", command("diff", "A", "B")),
  ];
}

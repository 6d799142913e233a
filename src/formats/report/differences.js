// What differs between two batches, or between one and all the rest.

const REST = "rest";
const FINDING_KINDS = data.is_log ? ["template"] : [TERMS.word, "phrase"];

const comparedBatches = data.batches.slice(data.first_compared);

const restOf = batch => ({
  name: "all the rest",
  version: REST,
  sentences: sum(data.batches.map(each => each.sentences)) - batch.sentences,
  tokens: sum(data.batches.map(each => each.tokens)) - batch.tokens,
});

// For each kind, how many were found and the strongest. A finding's `side` has the higher rate.
function differencesBetween(left, right) {
  const sides = [left, right],
    places = sides.map(batch => data.batches.indexOf(batch));
  const swapped = right.version !== REST && places[0] > places[1];
  const key =
    right.version === REST
      ? `${places[0]} ${REST}`
      : (swapped ? places.reverse() : places).join(" ");
  return data.differences[key].map(([total, findings]) => [
    total,
    findings.map(([subject, ...rest]) => {
      const counts = swapped ? [rest[1], rest[0]] : rest.slice(0, 2);
      const rates = counts.map(
        (count, i) => count / sides[i][data.is_log ? "sentences" : "tokens"],
      );
      return {
        subject: data.subjects[subject],
        counts,
        rates,
        side: +(rates[1] > rates[0]),
        quote: data.evidence[rest[2]],
      };
    }),
  ]);
}

function subjectOf(subject) {
  if (!subject.template)
    return subject.includes(" ") ? spelled(subject) : link(["word", subject], subject);
  const template = templatesById.get(subject.template);
  return template ? [templateLink(template), " ", templateText(template)] : templateText(subject);
}

function findingItem({ subject, counts, rates, side, quote }, sides) {
  const rate = value => (data.is_log ? percent(value) : `${decimal(1e4 * value)} in 10,000 tokens`);
  const figures = i =>
    `${counted(counts[i], "time")} in ${batchName(sides[i])} (${rate(rates[i])})`;
  return [
    html("b", {}, subjectOf(subject)),
    " ",
    note(
      figures(side),
      ", ",
      counts[1 - side] ? figures(1 - side) : `never in ${batchName(sides[1 - side])}`,
    ),
    quotation(quote),
  ];
}

// Such as "of hosts" beside "the LORD of hosts", with as many uses.
const isEcho = (finding, findings) =>
  findings.some(
    other =>
      other !== finding &&
      other.side === finding.side &&
      other.counts[other.side] === finding.counts[other.side] &&
      !other.subject.template &&
      ` ${other.subject} `.includes(` ${finding.subject} `),
  );

function findingsSection(kind, [total, strongest], sides) {
  const findings = strongest.filter(finding => !isEcho(finding, strongest));
  const column = side => {
    const own = findings.filter(finding => finding.side === side);
    return card(
      `More in ${batchName(sides[side])}`,
      own.length
        ? list(
            "items",
            own.map(finding => findingItem(finding, sides)),
          )
        : aside("None."),
    );
  };
  return (
    total > 0 &&
    section(
      capital(plural(kind)),
      html("div", { class: "cards two" }, column(0), column(1)),
      cutNote(findings.length, total, "strongest"),
    )
  );
}

// However rare, a message that only one side of a log has is worth a look.
function onlyInSection(own, other) {
  const usesIn = (template, batch) =>
    batch.version === REST
      ? template.frequency - usesIn(template, batch === own ? other : own)
      : template.by_batch[chartedBatches.indexOf(batch)];
  const only = data.templates
    .filter(template => usesIn(template, own) && !usesIn(template, other))
    .map(template => ({ ...template, frequency: usesIn(template, own) }));
  return (
    only.length > 0 &&
    templateSection(
      `Only in ${batchName(own)}`,
      descending(only, template => template.frequency),
      20,
    )
  );
}

function sideMenus(left, right) {
  const others = comparedBatches.filter(batch => batch !== left);
  const rest = data.batches.length > 2 ? [[REST, "all the rest"]] : [];
  return html(
    "p",
    { class: "controls" },
    menu("left", "Compare", batchOptions(comparedBatches), left.version, value =>
      address("differs", value, value === String(right.version) ? left.version : right.version),
    ),
    menu("right", "with", [...rest, ...batchOptions(others)], right.version, value =>
      address("differs", left.version, value),
    ),
  );
}

function differencesView(leftVersion, rightVersion) {
  if (data.batches.length < 2)
    return [
      title("What differs"),
      paragraph(
        "This needs two batches, and the store has ",
        data.batches.length ? "one" : "none",
        ". To compare sources, dates or a new file, see ",
        html("code", {}, "gramstore compare --help"),
        ".",
      ),
    ];
  const left = leftVersion ? batchNumbered(leftVersion) : data.batches.at(-1);
  const right = !rightVersion
    ? data.batches.at(left === data.batches.at(-1) ? -2 : -1)
    : rightVersion === REST
      ? left && data.batches.length > 2 && restOf(left)
      : batchNumbered(rightVersion);
  if (
    !comparedBatches.includes(left) ||
    left === right ||
    (right?.version !== REST && !comparedBatches.includes(right))
  )
    return missingView("such comparison");
  const sides = [left, right],
    kinds = differencesBetween(left, right);
  const sizeOf = batch => `${batchName(batch)} (${counted(batch.sentences, TERMS.sentence)})`;
  return [
    title(`What differs between ${batchName(left)} and ${batchName(right)}`),
    sideMenus(left, right),
    paragraph(
      `The counts are exact, and of ${sizeOf(left)} and ${sizeOf(right)} alone. `,
      "A difference is listed if neither chance nor one passage explains it. The largest come first.",
    ),
    kinds.map((kind, i) => findingsSection(FINDING_KINDS[i], kind, sides)),
    kinds.every(([total]) => !total) &&
      html("p", { class: "lead" }, "No rate differs by more than chance."),
    data.is_log && [onlyInSection(left, right), onlyInSection(right, left)],
    aside(
      "For every finding, and for types too: ",
      command("compare", left.name, right.version === REST ? REST : right.name),
    ),
    cutNote(comparedBatches.length, data.batches.length, "newest batches can be compared here,"),
  ];
}

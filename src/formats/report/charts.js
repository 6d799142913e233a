// Bars by batch.

const CHARTED_BATCHES = 120; // as in compare/overview/overview.h
const MOST_NAMED_BARS = 8;

const chartedBatches = data.batches.slice(-CHARTED_BATCHES);
const batchName = batch =>
  batch.name === String(batch.version) ? `batch ${batch.name}` : batch.name;
const batchLink = batch => link(["new", batch.version], batchName(batch));

// `values` has one for each charted batch, or null. The bars are links for the pointer only: the
// menu of batches serves the keyboard.
function bars(values, format, chosen) {
  const highest = Math.max(0, ...values) || 1;
  return html(
    "div",
    { class: "bars", "aria-hidden": "true" },
    chartedBatches.map((batch, i) =>
      html(
        "a",
        {
          href: address("new", batch.version),
          tabindex: -1,
          class: batch === chosen ? "chosen" : "",
          title: visible(
            `${batchName(batch)}: ${values[i] == null ? "not measured" : format(values[i])}`,
          ),
        },
        html(
          "span",
          values[i] == null
            ? { class: "missing" }
            : { style: `height: ${(100 * values[i]) / highest}%` },
        ),
      ),
    ),
  );
}

function chart(caption, values, format, chosen) {
  const highest = Math.max(0, ...values),
    top = chartedBatches[values.indexOf(highest)];
  const named =
    chartedBatches.length <= MOST_NAMED_BARS
      ? chartedBatches
      : [chartedBatches[0], chartedBatches.at(-1)];
  return html(
    "figure",
    {},
    html(
      "figcaption",
      {},
      caption,
      highest > 0 && [". Highest: ", batchLink(top), `, with ${format(highest)}.`],
    ),
    bars(values, format, chosen),
    html(
      "div",
      { class: `${named === chartedBatches ? "each" : "ends"} note` },
      named.map(batch => html("span", {}, batchName(batch))),
    ),
    values.includes(null) && aside("Hatched: not measured. A first batch has nothing before it."),
    cutNote(chartedBatches.length, data.batches.length, "newest batches"),
  );
}

const ratesOf = (counts, total) => counts.map((count, i) => count / chartedBatches[i][total]);
const hasChart = item => item.by_batch && chartedBatches.length > 1;

// What changed between two versions.

const OPEN_ITEMS = 5; // of each list; the rest are folded away

const changedType = type => typeLink(type.type, typeTitle(type));
const evidence = item =>
  item.example && html("div", { class: "note" }, marked(item.example, item.first, item.last));

const wordChange = word => [html("b", {}, word.word), " ", note(counted(word.uses, "use")),
  word.type && [" in ", changedType(word)]];
const rateChange = rule => [
  rule.word ? [html("b", {}, rule.word), " in "] : null,
  typeLink(rule.head, rule.name ?? rule.head), rule.word ? " " : [" → ", rule.text, " "],
  note(`in ${percent(rule.rate_before)}, then ${percent(rule.rate_after)} of sentences`)];

// Each is a heading, the place of a list in the diff, and how to show an item.
const CHANGE_LISTS = [
  ["New words", "words", "new", wordChange],
  ["Words gone", "words", "gone", wordChange],
  ["Types born", "types", "born", changedType],
  ["Types grown", "types", "grown", type => [changedType(type), ` gained ${type.gained.join(", ")}`]],
  ["Types merged", "types", "merged", type => [changedType(type.source), " into ", changedType(type)]],
  ["Types split", "types", "split", type => [changedType(type), " out of ", changedType(type.source)]],
  ["Types gone", "types", "gone", changedType],
  ["Newly used", "drift", "new", rateChange],
  ["No longer used", "drift", "vanished", rateChange],
  ["Rates that rose", "drift", "rose", rateChange],
  ["Rates that fell", "drift", "fell", rateChange],
];

function changeCard(diff, [heading, section, name, draw]) {
  const items = diff[section][name], count = diff[section][`${name}_count`];
  const shown = rows => list("items", rows.map(item => [draw(item), evidence(item)]));
  const rest = items.slice(OPEN_ITEMS);
  return items.length > 0 && html("div", { class: "card" },
    html("h3", {}, heading, " ",
      note(count > items.length ? `${items.length} of ${whole(count)}` : whole(count))),
    shown(items.slice(0, OPEN_ITEMS)),
    rest.length > 0 && html("details", {}, html("summary", {}, `${rest.length} more`), shown(rest)));
}

function acceptanceCard(sample, author, judge) {
  return sample?.drawn > 0 && html("div", { class: "card" },
    html("h3", {}, `Version ${judge.version} accepts ${percent(sample.share)} `,
      note(`of ${counted(sample.drawn, "sentence")} drawn from version ${author.version}`)),
    list("items", sample.rejected.map(text => [note("rejects "), text])));
}

function diffEntry(diff) {
  const { from, to, bits, rules, languages } = diff;
  if (!diff.changed) return html("p", {}, "Nothing changed.");
  return [
    html("p", {}, `${signed(to.sentences - from.sentences)} sentences. `,
      `Rules: ${whole(rules.added_count)} added, ${whole(rules.removed_count)} removed. `,
      `Bits: ${signed(bits.grammar)} for the grammar, ${signed(bits.data)} for the data.`),
    html("div", { class: "columns" }, CHANGE_LISTS.map(kind => changeCard(diff, kind)),
      acceptanceCard(languages.old_in_new, from, to), acceptanceCard(languages.new_in_old, to, from))];
}

function showChanges() {
  const menu = byId("step");
  const show = () => fill(byId("diff"), diffEntry(data.diffs[menu.selectedIndex]));
  if (data.diffs.length === 0) {
    menu.parentNode.remove();
    fill(byId("diff"), note("There is only one version so far."));
    return;
  }
  fill(menu, data.diffs.map(diff =>
    html("option", {}, `${versionName(diff.from)} and ${versionName(diff.to)}`)));
  menu.addEventListener("change", show);
  show();
}

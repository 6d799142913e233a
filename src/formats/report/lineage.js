// Where types came from.

const LIFELINES = 30; // about one screen
const EVENT_SIGNS = { create: "●", merge: "◆", split: "▲" };

function lineageItem({ version, operator, type, source }) {
  const story = operator === "merge" ? [typeLink(source), " merged into ", typeLink(type)]
    : operator === "split" ? [typeLink(type), " split off from ", typeLink(source)]
    : [typeLink(type), " was born"];
  return [note(`version ${version}`), " ", story];
}

const across = version => `${2 + 96 * placeOf(version)}%`;

function eventSign(event) {
  const story = html("span", {}, lineageItem(event)).textContent;
  return svg("text", { class: event.operator, x: across(event.version), y: "50%" },
    svg("title", {}, story), EVENT_SIGNS[event.operator]);
}

function lifeline(type) {
  const summary = `since version ${type.first_version}, ${counted(type.lineage.length, "event")}`;
  return html("div", { class: "lifeline" },
    html("div", {}, typeLink(type.type, typeTitle(type))),
    svg("svg", { role: "img", "aria-label": summary },
      svg("line", { x1: across(type.first_version), x2: across(newest.version), y1: "50%", y2: "50%" }),
      type.lineage.map(eventSign)));
}

function versionAxis() {
  const stride = Math.ceil(data.versions.length / 7);
  const ticks = data.versions.filter((row, index) => index % stride === 0);
  return html("div", { class: "lifeline" }, note("version"),
    svg("svg", { "aria-hidden": "true" },
      ticks.map(row => svg("text", { x: across(row.version), y: "50%" }, row.version))));
}

function showLineage() {
  const hasEvents = type => type.lineage.some(event => event.operator !== "create");
  const leading = data.types.filter(type => type.lineage)
    .sort((a, b) => hasEvents(b) - hasEvents(a)).slice(0, LIFELINES);
  leading.sort((a, b) => a.first_version - b.first_version);
  fill(byId("lifelines"), versionAxis(), leading.map(lifeline));
}

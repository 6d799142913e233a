// Shows the view that the address names. Controls only ever change the address.

const VIEWS = new Map(
  Object.entries({
    "": homeView,
    new: batchView,
    versions: versionsView,
    differs: differencesView,
    word: searchView,
    type: typeView,
    types: typesView,
    template: templateView,
    templates: templatesView,
    tree: treeView,
    rule: ruleView,
    rules: rulesView,
  }),
);

function missingView(what) {
  return [
    title("Not on this page"),
    paragraph(`This report has no ${what}. `, link([], "Go to its start"), "."),
  ];
}

function readAddress() {
  try {
    return location.hash.replace(/^#\/?/, "").split("/").map(decodeURIComponent);
  } catch {
    return [location.hash]; // a link that was cut short in an escape
  }
}

function show() {
  const [name, ...parts] = readAddress(),
    view = byId("view"),
    search = byId("search");
  const focused = document.activeElement?.id;
  fill(view, VIEWS.has(name) ? VIEWS.get(name)(...parts) : missingView("such view"));
  document.title = `${view.querySelector("h1").textContent} – ${visible(data.store)}`;
  search.value = name === "word" ? (parts[0] ?? "") : "";
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.hash === address(name) ? "page" : null;
  (byId(focused) ?? view).focus({ preventScroll: true });
}

// One search is one entry in the history, however many keys it takes.
function searchAsTyped(event) {
  if (event.isComposing) return;
  const write = history.state?.typed ? "replaceState" : "pushState";
  history[write]({ typed: true }, "", address("word", event.target.value));
  show();
}

// A new entry in the history starts at the top. The browser restores the place in an old one.
function followAddress() {
  const isNew = history.state == null;
  show();
  if (!isNew) return;
  history.replaceState({}, "");
  scrollTo(0, 0);
}

fill(byId("store"), data.store);
byId("search").addEventListener("input", searchAsTyped);
byId("search").addEventListener("compositionend", searchAsTyped);
addEventListener("popstate", followAddress);
followAddress();

// Draws the page.

document.title = visible(`${data.store}, version ${versionName(newest)}`);
fill(byId("title"), document.title, " ", note(`gramstore, method ${newest.method}`));
showGrowth();
showTypes();
showChanges();
showTrees();
showLineage();

// Runs the page's entry module, which base.html names.
//
// Under a script tag, WebKit drops without a word the error of any module in a graph that awaits at its top
// level. From `import()` it comes as a rejection, which failure.js sees. This must stay the page's only
// `import()`: load-games.js says why.

const { entry } = document.body.dataset;
if (entry) import(`/static/${entry}`);

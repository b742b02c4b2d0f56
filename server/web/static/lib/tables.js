import { h } from "./dom.js";

/** A table of `rows`. Each column is [heading, row => content], and the first names the row. */
export function dataTable(rows, [[firstHeading, rowName], ...columns]) {
  const headings = [firstHeading, ...columns.map(([heading]) => heading)];
  const line = (row) =>
    h(
      "tr",
      h("th", { scope: "row" }, rowName(row)),
      columns.map(([, content]) => h("td", content(row))),
    );
  return h(
    "div.card.data",
    { tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h("tbody", rows.map(line)),
    ),
  );
}

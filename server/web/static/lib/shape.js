// The shape of the screen, for the few views that CSS alone cannot lay out.

import { reactive } from "./signals.js";

const QUERIES = {
  roomy: matchMedia("(min-width: 900px) and (min-height: 501px) and (min-aspect-ratio: 1/1)"),
  sideways: matchMedia("(min-width: 540px) and (max-height: 500px)"),
};

export const shape = reactive({ roomy: QUERIES.roomy.matches, sideways: QUERIES.sideways.matches });

for (const name of /** @type {const} */ (["roomy", "sideways"])) {
  QUERIES[name].onchange = ({ matches }) => {
    shape[name] = matches;
  };
}

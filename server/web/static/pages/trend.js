// A line chart of one figure, game after game.

import { h } from "../lib/dom.js";
import { day, decimal } from "../lib/i18n.js";

// The drawing is stretched to its box, so its points are in per cent.
const SIDE = 100;

/** @param {number} value */
const figure = (value) => decimal(value, { minimumFractionDigits: 0 });

/** Nothing for fewer than two points. @type {(title: string, points: { date: string, value: number }[]) => View} */
export function trend(title, points) {
  if (points.length < 2) return null;
  const values = points.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const places = values.map((value, index) => [
    (SIDE * index) / (values.length - 1),
    high > low ? (SIDE * (high - value)) / (high - low) : SIDE / 2,
  ]);
  const drawing = {
    viewBox: `0 0 ${SIDE} ${SIDE}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `${title}: ${values.map(figure).join("; ")}`,
  };
  return h(
    "figure.card.trend",
    h("figcaption", h("b", title)),
    h("div.scale.muted", h("span", figure(high)), high > low && h("span", figure(low))),
    h(
      "svg",
      drawing,
      h("polyline", { points: places.join(" ") }),
      h("path", { d: places.map((place) => `M${place}h0`).join("") }),
    ),
    h("div.dates.muted", h("span", day(points[0].date)), h("span", day(points[points.length - 1].date))),
  );
}

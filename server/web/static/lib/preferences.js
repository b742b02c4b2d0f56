// Switches that belong to this browser, not to the table. All start off.

import { reactive } from "./signals.js";

const switches = reactive({
  caller: localStorage.getItem("caller") === "on",
  hints: localStorage.getItem("hints") === "on",
});

/** @param {keyof typeof switches} name */
export const prefers = (name) => switches[name];

/** @param {keyof typeof switches} name */
export function toggle(name) {
  switches[name] = !switches[name];
  localStorage.setItem(name, switches[name] ? "on" : "off");
}

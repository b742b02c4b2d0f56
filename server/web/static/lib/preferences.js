// Switches that belong to this browser, not to the table. All start off.

export const prefers = (name) => localStorage.getItem(name) === "on";

export const toggle = (name) => localStorage.setItem(name, prefers(name) ? "off" : "on");

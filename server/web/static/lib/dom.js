// Views are functions from state to elements. `render` moves the page towards a fresh view in place,
// so focus, typed text and running animations survive. Strings only ever become text nodes.

const EVENTS = ["onclick", "onsubmit", "oninput", "onchange", "onerror"];

/**
 * `h("li.seat", { class: { out }, style: { "--x": 1 }, onclick }, ...children)`; the options may be left out.
 * An element whose `key` changes is replaced, which restarts its animations.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const options = children[0]?.constructor === Object ? children.shift() : {};
  const { class: flags = {}, style = {}, key, ...attributes } = options;
  element.classList.add(...classes, ...Object.keys(flags).filter((name) => flags[name]));
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  if (key !== undefined) element.dataset.key = key;
  for (const [name, value] of Object.entries(attributes)) {
    if (EVENTS.includes(name)) element[name] = value;
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function render(root, ...children) {
  const fresh = document.createDocumentFragment();
  fresh.append(...present(children));
  patchChildren(root, fresh);
}

/** Text for screen readers alone. */
export const unseen = (...children) => h("span.unseen", children);

export const range = (length, first = 0) => Array.from({ length }, (_item, index) => first + index);

const isShown = (value) => value !== null && value !== undefined && value !== false;
const present = (children) => children.flat(Infinity).filter(isShown);
const matches = (old, fresh) => old.nodeName === fresh.nodeName && old.dataset?.key === fresh.dataset?.key;

function patchChildren(parent, freshParent) {
  const spare = [...parent.childNodes];
  const wanted = [...freshParent.childNodes].map((fresh) => {
    const index = spare.findIndex((old) => matches(old, fresh));
    return index < 0 ? fresh : patch(spare.splice(index, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function patch(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The Content-Security-Policy allows styles set this way, but not as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of EVENTS) old[name] = fresh[name];
  patchChildren(old, fresh);
  return old;
}

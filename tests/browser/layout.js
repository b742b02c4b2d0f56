// Returns what is wrong with a page's layout, as sentences. See layout.py.

({ smallestTarget }) => {
  const SLACK = 1.5;
  const CONTROLS = "button, a[href], select, input";
  // These lie over other things by design.
  const OVERLAYS =
    ".toast, .confetti, .badge, .cover, .radio input, .box, .unseen, .arrow, .outlines, .start-bar";
  // A whole sheet has to fit on a phone, so its cells need only the size that WCAG 2.2 asks of any target.
  const [DENSE, SMALLEST_IN_A_GRID] = [".sheet, .hand", 24];
  const SIDEWAYS_SCROLLERS = ".sheet";

  const root = document.querySelector("dialog[open]") ?? document.body;
  const mayScroll = !document.documentElement.classList.contains("wide") || root !== document.body;
  const problems = [];

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, option");
  const label = (element) =>
    `<${element.localName} class="${element.className}"> “${element.textContent.slice(0, 30)}”`;
  const cutTo = (box, frame, sideways = true) => ({
    left: sideways ? Math.max(box.left, frame.left) : box.left,
    right: sideways ? Math.min(box.right, frame.right) : box.right,
    top: Math.max(box.top, frame.top),
    bottom: Math.min(box.bottom, frame.bottom),
  });
  const isEmpty = (box) => box.right - box.left <= SLACK || box.bottom - box.top <= SLACK;

  /** A line's box reaches well past its letters. */
  function linesOf(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].map(({ left, right, top, bottom, height }) => ({
      left,
      right,
      top: top + height / 4,
      bottom: bottom - height / 4,
    }));
  }

  /** What can be seen of the box now. Notes any part of it that nobody could scroll to. */
  function visiblePart(element, whole) {
    let box = whole;
    let [reachableAcross, reachableDown] = [false, false];
    const frames = [];
    for (let frame = element; frame !== document.body; frame = frame.parentElement) frames.push(frame);
    for (const frame of frames) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(frame);
      if (overflowX === "visible") continue;
      const seen = cutTo(box, frame.getBoundingClientRect());
      reachableAcross ||= frame.matches(SIDEWAYS_SCROLLERS) && overflowX === "auto";
      reachableDown ||= overflowY === "auto";
      const lostAcross = box.right - box.left - (seen.right - seen.left) > SLACK;
      const lostDown = box.bottom - box.top - (seen.bottom - seen.top) > SLACK;
      const mayEndInDots = textOverflow === "ellipsis" && frame.closest(".name, .status, .onward");
      if ((lostAcross && !reachableAcross && !mayEndInDots) || (lostDown && !reachableDown))
        problems.push(`${label(element)} is cut off by ${label(frame)}`);
      box = seen;
      if (isEmpty(box)) return null;
    }
    if (
      box.left < -SLACK ||
      box.right > innerWidth + SLACK ||
      (!mayScroll && box.bottom > innerHeight + SLACK)
    )
      problems.push(`${label(element)} is off the screen`);
    return box;
  }

  const marks = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !isShown(element)) continue;
    const cell = element
      .closest(`td, th, .seat, .chip, .card, .turn-card, ${CONTROLS}`)
      ?.getBoundingClientRect();
    for (const line of linesOf(texts.currentNode)) {
      const box = visiblePart(element, line);
      marks.push({ element, box });
      if (!box || !cell || element.closest(`${OVERLAYS}, .band`)) continue;
      if (
        Math.max(cell.left - box.left, box.right - cell.right, cell.top - box.top, box.bottom - cell.bottom) >
        SLACK
      )
        problems.push(`${label(element)} spills out of its place`);
    }
  }
  for (const element of [...root.querySelectorAll(`${CONTROLS}, img, .die, .seat, .keycap`)].filter(
    isShown,
  )) {
    const whole = element.getBoundingClientRect();
    if (!element.closest(".box")) marks.push({ element, box: visiblePart(element, whole) });
    const isTarget = element.matches(CONTROLS) && !element.matches(":disabled");
    const least = element.closest(DENSE) ? SMALLEST_IN_A_GRID : smallestTarget;
    if (isTarget && Math.min(whole.width, whole.height) < least - 0.5)
      problems.push(`${label(element)} is only ${Math.round(whole.width)} by ${Math.round(whole.height)}`);
  }

  // Columns that are scrolled pass under the boxes' names, and rows under the players' and the totals.
  const pinned = (element) => element.closest(".sheet tr > :first-child");
  const isScrolledUnder = (one, other) =>
    (one.closest(".sheet")?.scrollLeft && !pinned(one) !== !pinned(other)) ||
    (one.closest(".sheet") && one.closest("tbody") !== other.closest("tbody"));
  const solid = marks.filter(({ element, box }) => box && !element.closest(OVERLAYS));
  solid.forEach((one, index) => {
    for (const other of solid.slice(index + 1)) {
      if (isEmpty(cutTo(one.box, other.box))) continue;
      const [a, b] = [one.element, other.element];
      const areTiltedDice = a.matches(".die") && a.parentElement === b.parentElement;
      if (!a.contains(b) && !b.contains(a) && !areTiltedDice && !isScrolledUnder(a, b))
        problems.push(`${label(a)} overlaps ${label(b)}`);
    }
  });

  /** The letters of a part of a name that come before its ellipsis. */
  function legible(part) {
    const range = document.createRange();
    range.selectNodeContents(part);
    const frame = part.getBoundingClientRect();
    if (range.getBoundingClientRect().right <= frame.right + 0.1) return part.textContent;
    const edge = frame.right - 0.9 * Number.parseFloat(getComputedStyle(part).fontSize);
    let length = part.textContent.length;
    while (length > 1 && range.getBoundingClientRect().right > edge) range.setEnd(part.firstChild, --length);
    return `${part.textContent.slice(0, length)}…`;
  }

  const meant = new Map();
  for (const name of [...root.querySelectorAll(".name")].filter(isShown)) {
    const read = [...name.children].map(legible).join("");
    if ((meant.get(read) ?? name.title) !== name.title) problems.push(`Two names both read “${read}”`);
    meant.set(read, name.title);
  }

  if (document.documentElement.scrollWidth > innerWidth) problems.push("The page scrolls sideways");
  return [...new Set(problems)];
};

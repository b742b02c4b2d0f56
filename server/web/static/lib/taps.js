// One intention, one move: a quick second tap on the same spot is part of the first if something else lies
// there by then, or if it would take the first back. The same control, still saying the same, may be tapped
// at any speed, unless it is marked `data-once`.

/** About the time that it takes to notice a change and stop a finger. */
export const REACTION_MS = 500;
const FINGER_PIXELS = 40;
const CONTROLS = "button, a, label, summary, input, select";

const finger = {
  /** @type {{ time: number, x: number, y: number, control: Element | null, says: string } | null} */
  last: null,
  vanishedAt: -Infinity,
};

/** Notes that something has gone, so that a finger on its way there does not hit what lay under it. */
export function noteVanished() {
  finger.vanishedAt = performance.now();
}

/** @param {Element | null} control */
const wording = (control) =>
  [control?.textContent, control?.getAttribute("aria-label"), control?.getAttribute("aria-pressed")].join();

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  const target = /** @type {Element} */ (event.target);
  // Neither a script's click nor the one that a label passes on to its field is a tap.
  if (!event.isTrusted || target.matches("label input:not([type=radio])")) return;
  const { last, vanishedAt } = finger;
  const control = target.closest(CONTROLS);
  const tap = {
    time: performance.now(),
    x: event.clientX,
    y: event.clientY,
    control,
    says: wording(control),
  };
  const isRepeat = control === last?.control && tap.says === last?.says && !control?.matches("[data-once]");
  const isSecond =
    last !== null &&
    tap.time - last.time < REACTION_MS &&
    Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PIXELS &&
    !isRepeat;
  const isLate = tap.time - vanishedAt < REACTION_MS;
  finger.last = isSecond || isLate ? { ...tap, says: "" } : tap;
  if (isLate) noteVanished(); // Whoever is still typing has not looked up yet.
  if (!isSecond && !isLate) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Enter and Space tap too, always at the same spot. Any other key is a new intention.
 * @param {KeyboardEvent} event
 */
function noteKey({ key }) {
  if (key !== "Enter" && key !== " ") finger.last = null;
}

addEventListener("click", dropSecondTap, true);
addEventListener("keydown", noteKey, true);

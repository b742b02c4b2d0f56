// The demo's stand-in for the box: a cup on the window, the camera's view and the nine-button panel.

import { get, post, queue } from "../lib/api.js";
import { byId, h } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button, buttonName, die, FACES, icon } from "../lib/pieces.js";
import { effect, mount, reactive } from "../lib/signals.js";
import { startSample } from "../table/lobby.js";
import { actor, send, table } from "../table/table.js";

/** @type {Record<string, string | undefined>} */
const LETTERS = { ok: "O", doubt: "D", undo: "U", shake: "S", peek: "P" };
/** @type {Record<string, string>} */
const CUES = {
  read: _("Dice read"),
  throw_again: _("Throw again"),
  taken: _("Move taken"),
  refused: _("Refused"),
  life_lost: _("Point lost"),
  win: _("Winner"),
};

const inOrder = queue();
const box = reactive({
  shaking: false,
  lastPeek: /** @type {{ faces: number[], picture: string, move: number | undefined } | null} */ (null),
  cup: /** @type {{ where: string, aside: number[], open: number[] | null }} */ ({
    where: "window",
    aside: [],
    open: null,
  }),
  /** The latest change to the game. A verdict or an undo may uncover the dice. */
  move: /** @type {number | undefined} */ (undefined),
});

/** What the tilted cup shows. It comes down again with the next move. */
const peeked = () => (box.lastPeek?.move === table.state.last?.id ? box.lastPeek : null);

/** @param {Game | null} game */
const isOwnTurn = (game) => game !== null && !game.finished && !actor(game).computer;

async function findCup() {
  box.cup = (await get("/api/sim/cup")) ?? box.cup;
}

/** @type {(name: string, how?: object) => Promise<unknown>} */
const gesture = (name, how) =>
  inOrder(async () => {
    box.shaking = name === "shake";
    box.lastPeek = null;
    await send(`/api/sim/${name}`, how);
    box.shaking = false;
    await findCup();
  });

const peek = () =>
  inOrder(async () => {
    const seen = !peeked() && (await post("/api/sim/peek"));
    box.lastPeek = seen ? { ...seen, move: table.state.last?.id } : null;
  });

/** @param {string} name */
function press(name) {
  document
    .querySelector(`.panel [data-button="${name}"]`)
    ?.animate({ filter: ["brightness(0.6)", "none"] }, 250);
  return inOrder(() => send("/api/sim/press", { button: name }));
}

/** @param {Game | null} game */
function tip(game) {
  if (!game) return _("This side stands in for the real box. Choose a game to try.");
  if (game.finished) return _("Press OK twice for a rematch, or open the recap.");
  if (actor(game).computer && !game.typing)
    return _("%(name)s is a computer, and has dice of its own.", actor(game));
  return games[game.kind].demo.tip(game, box.cup.where === "seat");
}

/** The dice that everyone can see. They wait for the scoreboard's suspense. */
const openDice = () => (table.game === table.state.game && !box.shaking ? box.cup.open : null);

/** Dice that a click moves to the lid or back. @type {(faces: number[], title: string, way: string) => View} */
const movable = (faces, title, way) =>
  faces.map((face) =>
    h("button", { type: "button", title, onclick: () => gesture(way, { faces: [face] }) }, die(face)),
  );

/** @param {Game | null} game */
function plate(game) {
  const open = game && openDice();
  const isSecret = game && games[game.kind].demo.secret;
  const lifted = open && (isSecret ? open.map(die) : movable(open, _("Put aside"), "aside"));
  const cue = table.game === table.state.game && table.state.cue; // it too waits out the suspense
  const grip = {
    type: "button",
    "data-once": "",
    tabindex: -1,
    "aria-hidden": true,
    disabled: !isOwnTurn(game),
  };
  return h(
    "div.box",
    {
      class: {
        shaking: box.shaking,
        lifted,
        peeking: peeked() && !lifted,
        "at-seat": box.cup.where === "seat",
      },
    },
    h("div.window"),
    h("div.lying", { role: "status" }, lifted || peeked()?.faces.map(die)),
    h("button.grip", { ...grip, onclick: () => gesture("shake") }, h("span.cup")),
    lifted && h("div.lid", movable(box.cup.aside, _("Take back"), "back")),
    cue && h("p.chip.cue", { key: cue.id, "aria-hidden": true }, icon("sound"), CUES[cue.name]),
  );
}

/** @param {string} name */
const shortcut = (name) => LETTERS[name] && h("kbd.shortcut", { "aria-hidden": true }, LETTERS[name]);

/** @param {Game | null} game */
function hands(game) {
  const disabled = !isOwnTurn(game);
  const secret = !game || games[game.kind].demo.secret;
  /** @type {(label: string, name: string, onclick: () => unknown, flags?: Record<string, boolean>) => View} */
  const control = (label, name, onclick, flags) =>
    button([label, shortcut(name)], onclick, {
      disabled,
      "data-once": "",
      "aria-keyshortcuts": LETTERS[name],
      class: flags,
    });
  return h(
    "div.hands",
    control(_("Shake"), "shake", () => gesture("shake"), { primary: true }),
    secret && control(_("Peek"), "peek", peek),
    button(_("Bad throw"), () => gesture("shake", { cocked: true }), {
      disabled,
      title: _("Lands one die on its edge"),
    }),
    secret && [
      button(_("Shake at the seat"), () => gesture("shake", { at_seat: true }), { disabled }),
      button(_("Set it on the window"), () => gesture("set_down"), { disabled: box.cup.where !== "seat" }),
    ],
  );
}

function panel() {
  const keys = [...FACES.map(String), "ok", "doubt", "undo"].map((name) =>
    h(
      "button.push",
      {
        type: "button",
        "data-button": name,
        "aria-keyshortcuts": LETTERS[name] ?? name,
        onclick: () => press(name),
      },
      buttonName(name),
      shortcut(name),
    ),
  );
  return h("div.panel", { role: "group", "aria-label": _("Panel") }, keys);
}

/** @param {Game | null} game */
function camera(game) {
  const isCovered =
    !openDice() && !peeked() && box.cup.where !== "seat" && table.state.last?.type !== "start";
  const hidden = game && games[game.kind].secret && isCovered;
  const frosted =
    game && games[game.kind].demo.secret
      ? _("Frosted here, because the throw is a secret. Peek to see it.")
      : _("Frosted here, because the throw is dark.");
  const address = `/api/sim/camera.jpg?seen=${[table.state.version, box.cup.where, box.cup.aside]}`;
  return h(
    "figure.camera",
    h("img", { src: peeked()?.picture ?? address, alt: "" }),
    h(
      "figcaption",
      h("b", _("What the camera sees")),
      hidden ? frosted : _("A rendered view from below. The top face is 7 minus the one seen."),
    ),
  );
}

function view() {
  if (!table.state.version) return null;
  const { game } = table;
  const others = Object.values(games).filter(({ kind }) => game && kind !== game.kind);
  const tryOut = others.map((other) =>
    button(other.title, () => startSample(other), { "aria-label": _("Try %(game)s", { game: other.title }) }),
  );
  return [
    h("header.row", h("h2.eyebrow.grow", _("Simulated table")), tryOut),
    h("p.tip", tip(game)),
    plate(game),
    hands(game),
    panel(),
    camera(game),
  ];
}

/** Keys go by their place, so they also work under a Russian layout. @param {KeyboardEvent} event */
function onKey(event) {
  const busy =
    event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
  const typed = event.code.replace(/^(Key|Digit|Numpad)/, "");
  const control = document.querySelector(`.simulator [aria-keyshortcuts="${CSS.escape(typed)}"]`);
  if (!busy && control instanceof HTMLElement) control.click();
}

addEventListener("keydown", onKey);
mount(byId("simulator"), view);
effect(() => {
  box.move = table.state.last?.id ?? 0;
});
effect(() => {
  if (box.move !== undefined) findCup();
});

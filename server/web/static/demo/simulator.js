// The demo's stand-in for the box: a cup on the window, the camera's view and the nine-button panel.

import { post, queue } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { FACES, button, buttonName, die, icon } from "../lib/pieces.js";
import { startSample } from "../table/lobby.js";
import { onRedraw, send, table } from "../table/table.js";

const LETTERS = { ok: "O", doubt: "D", undo: "U", shake: "S", peek: "P" };
const CUES = {
  read: _("Dice read"),
  throw_again: _("Throw again"),
  taken: _("Move taken"),
  refused: _("Refused"),
  life_lost: _("Point lost"),
  win: _("Winner"),
};

const inOrder = queue();
let shaking = false;
let lastPeek = null;

/** What the tilted cup shows. It comes down again with the next move. */
const peeked = () => (lastPeek?.move === table.state.last?.id ? lastPeek : null);

const shake = (how = {}) =>
  inOrder(async () => {
    shaking = true;
    lastPeek = null;
    draw();
    await send("/api/sim/shake", how);
    shaking = false;
    draw();
  });

const peek = () =>
  inOrder(async () => {
    const seen = !peeked() && (await post("/api/sim/peek"));
    lastPeek = seen ? { ...seen, move: table.state.last?.id } : null;
    draw();
  });

function press(name) {
  document
    .querySelector(`.panel [data-button="${name}"]`)
    .animate({ filter: ["brightness(0.6)", "none"] }, 250);
  return inOrder(() => send("/api/sim/press", { button: name }));
}

function tip(game) {
  if (!game) return _("This side stands in for the real box. Choose a game to try.");
  if (game.finished) return _("Press OK twice for a rematch, or open the recap.");
  return games[game.kind].demo.tip(game);
}

function plate(game) {
  const lifted = game && !shaking && games[game.kind].demo.shown(game);
  const faces = lifted || peeked()?.faces || [];
  const { cue } = table.state;
  return h(
    "div.box",
    { class: { shaking, lifted, peeking: peeked() && !lifted } },
    h("div.window"),
    h("div.lying", { role: "status" }, faces.map(die)),
    h(
      "button.grip",
      { type: "button", tabindex: -1, "aria-hidden": true, disabled: !game, onclick: () => shake() },
      h("span.cup"),
    ),
    cue && h("p.chip.cue", { key: cue.id, "aria-hidden": true }, icon("sound"), CUES[cue.name]),
  );
}

const shortcut = (letter) => h("kbd.shortcut", { "aria-hidden": true }, letter);

function hands(game) {
  const idle = !game || game.finished;
  const control = (label, name, onclick, flags) =>
    button([label, shortcut(LETTERS[name])], onclick, {
      disabled: idle,
      "aria-keyshortcuts": LETTERS[name],
      class: flags,
      key: name,
    });
  return h(
    "div.hands",
    control(_("Shake"), "shake", () => shake(), { primary: true }),
    (!game || games[game.kind].demo.secret) && control(_("Peek"), "peek", peek),
    button(_("Bad throw"), () => shake({ cocked: true }), {
      disabled: idle,
      title: _("Lands one die on its edge"),
    }),
  );
}

function panel() {
  const key = (name) =>
    h(
      "button.push",
      {
        type: "button",
        "data-button": name,
        "aria-keyshortcuts": LETTERS[name] ?? name,
        onclick: () => press(name),
      },
      buttonName(name),
      LETTERS[name] && shortcut(LETTERS[name]),
    );
  return h(
    "div.panel",
    { role: "group", "aria-label": _("Panel") },
    [...FACES.map(String), "ok", "doubt", "undo"].map(key),
  );
}

function camera(game) {
  const hidden = game && games[game.kind].demo.secret && !games[game.kind].demo.shown(game) && !peeked();
  return h(
    "figure.camera",
    h("img", { src: peeked()?.picture ?? `/api/sim/camera.jpg?version=${table.state.version}`, alt: "" }),
    h(
      "figcaption",
      h("b", _("What the camera sees")),
      hidden
        ? _("Frosted here, because the throw is a secret. Peek to see it.")
        : _("A rendered view from below. The top face is 7 minus the one seen."),
    ),
  );
}

function draw() {
  const { game, state } = table;
  if (!state) return;
  const others = Object.values(games).filter(({ kind }) => game && kind !== game.kind);
  render(
    document.getElementById("simulator"),
    h(
      "header.row",
      h("h2.eyebrow.grow", _("Simulated table")),
      others.map((other) => button(_("Try %(game)s", { game: other.title }), () => startSample(other))),
    ),
    h("p.tip", tip(game)),
    plate(game),
    hands(game),
    panel(),
    camera(game),
  );
}

// Keys go by their place, so they also work under a Russian layout.
function onKey(event) {
  const busy =
    event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
  const typed = event.code.replace(/^(Key|Digit|Numpad)/, "");
  if (!busy) document.querySelector(`.simulator [aria-keyshortcuts="${CSS.escape(typed)}"]`)?.click();
}

addEventListener("keydown", onKey);
onRedraw(draw);
draw();

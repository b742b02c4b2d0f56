// The live page: a header over the lobby or the game on the table.

import { access, askForKey, refreshAccess } from "../lib/access.js";
import { redrawDialog } from "../lib/dialog.js";
import { h, render, unseen } from "../lib/dom.js";
import { games, loadGames } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button, die, icon } from "../lib/pieces.js";
import { prefers } from "../lib/preferences.js";
import { canSpeak, toggleCaller } from "./caller.js";
import { ending } from "./ending.js";
import { lobby } from "./lobby.js";
import { openInvitation, openMenu } from "./menu.js";
import { act, onRedraw, redraw, table } from "./table.js";
import { startFollowing } from "./updates.js";

const ADDRESS_CHECK_MS = 20_000;

function tool(name, label, onclick, options) {
  const described = { "aria-label": label, title: label, "data-tool": name, key: name };
  return button(icon(name), onclick, { class: { square: true }, ...described, ...options });
}

function header(game) {
  const kind = game && games[game.kind];
  const switchCaller = () => {
    toggleCaller();
    redraw();
  };
  return h(
    "header.bar",
    h("h1.brand", h("span", { "aria-hidden": true }, die(5)), kind?.title ?? _("Dice table")),
    h(
      "ul.status",
      kind?.status(game).map((text) => h("li.chip", text)),
    ),
    h(
      "div.tools",
      access.join_url && tool("phone", _("Join by phone"), openInvitation),
      canSpeak && tool("sound", _("Spoken caller"), switchCaller, { "aria-pressed": prefers("caller") }),
      game && tool("undo", _("Undo"), () => act("undo")),
      tool("menu", _("Menu"), openMenu),
    ),
  );
}

function troubles() {
  const { trouble, asking } = table.state;
  const warning = (text) => h("p.chip.warning", icon("warning"), unseen(_("Trouble:")), text);
  return h(
    "div.troubles",
    { role: "status" },
    table.connected
      ? trouble.map(({ message, values }) => warning(_(message, values)))
      : warning(_("No connection to the table. Trying again…")),
    asking &&
      access.has_key &&
      h("p.chip.good", icon("phone"), _("A phone asks to join. Hold OK to let it in.")),
  );
}

const watching = () =>
  h("p.watching.row", h("span.grow.muted", _("You are watching.")), button(_("Join the table"), askForKey));

function draw() {
  const { game, state } = table;
  if (!state) return;
  const view = game ? games[game.kind].view(game) : lobby();
  render(
    document.getElementById("screen"),
    header(game),
    troubles(),
    !access.has_key && watching(),
    h("main.stage", { key: game?.id ?? "lobby" }, view, game?.finished && ending(game)),
  );
  redrawDialog();
}

function followScreenShape() {
  const { classList } = document.documentElement;
  const roomy = matchMedia("(min-width: 900px) and (min-aspect-ratio: 1/1)");
  roomy.onchange = () => {
    classList.toggle("wide", roomy.matches);
    classList.toggle("narrow", !roomy.matches);
  };
  roomy.onchange();
}

// Only a page on the table's own computer is allowed to; elsewhere the screen may sleep.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => null);

if (document.documentElement.classList.contains("auto")) followScreenShape();
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
addEventListener("access", redraw);
setInterval(refreshAccess, ADDRESS_CHECK_MS);
onRedraw(draw);
await loadGames();
startFollowing();

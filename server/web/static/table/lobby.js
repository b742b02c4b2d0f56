// What an empty table shows, and the panel's way of starting a game.

import { access } from "../lib/access.js";
import { h, range } from "../lib/dom.js";
import { COMPUTER_NAMES, games, playerRange, titleOf } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { invitation, joiningHelp, openInvitation } from "../lib/invitation.js";
import { button, dice, FACES, keycap, legend, link } from "../lib/pieces.js";
import { seenVersion, send, table } from "./table.js";

/** @import { KnownGame } from "../lib/games.js" */

const isDemo = document.documentElement.classList.contains("demo");

// `dicetable play` opens the page at #join. A game left on the table hides the lobby's code, and so does a
// narrow window. It is then shown in a dialog, until somebody plays.
export function offerCodeIfAsked() {
  if (location.hash !== "#join") return;
  history.replaceState(null, "", location.pathname);
  const { game, last } = table.state;
  const isHidden = game || document.documentElement.classList.contains("narrow");
  if (isHidden && access.join_url) openInvitation({ isCurrent: () => table.state.last?.id === last?.id });
}

/** A game against computers, which a newcomer can play alone. @type {(kind: Kind, preset?: string) => unknown} */
export function startSample({ kind, min_players: least, computers }, preset) {
  const opponents = computers
    .slice(0, least)
    .map((computer) => ({ name: COMPUTER_NAMES[computer], computer }));
  const others = range(Math.max(0, least - 1 - opponents.length), 2).map((number) =>
    _("Player %(number)s", { number }),
  );
  return send("/api/games", {
    kind,
    preset,
    players: [_("Guest"), ...others, ...opponents],
    version: seenVersion(),
  });
}

/** @type {(game: KnownGame, preset?: string) => View} */
function playButton(game, preset) {
  const title = { game: titleOf({ kind: game.kind, preset }) };
  const look = { class: { primary: !preset } };
  return isDemo
    ? button(_("Try %(game)s", title), () => startSample(game, preset), look)
    : link(_("Play %(game)s", title), `/new?kind=${preset ?? game.kind}`, look);
}

/** @type {(game: KnownGame, index: number) => View} */
function offer(game, index) {
  return h(
    "li.offer",
    h("div.emblem", { "aria-hidden": true }, dice(game.emblem)),
    h("h3", index < FACES.length && h("span.on-panel", keycap(String(index + 1))), game.title),
    h("p", game.blurb),
    h("p.muted", playerRange(game)),
    h(
      "div.row.evenly",
      playButton(game),
      game.presets.map(({ key }) => playButton(game, key)),
      link(_("How to play"), `/how/${game.kind}`),
    ),
  );
}

export const lobby = () =>
  h(
    "div.lobby",
    h(
      "header",
      h(
        "div.stack",
        h("h2", _("Real dice. No pencil.")),
        h(
          "p.pitch",
          table.state.camera
            ? _("A camera reads the dice, keeps their secret and keeps the score.")
            : _("Throw your own dice. Tap the score, or photograph them, and the table adds up."),
        ),
        access.join_url && joiningHelp(),
      ),
      access.join_url && invitation(),
    ),
    access.has_key &&
      !access.address &&
      !isDemo &&
      h("p.no-phone", _("The table is not on a network, so phones cannot join.")),
    h("ul.choices", Object.values(games).map(offer)),
  );

/** @param {NonNullable<State["chooser"]>} choice */
export function chooser({ kind, kinds, presets, players, computers }) {
  /** @param {string} each */
  const title = (each) => titleOf({ kind: each, preset: presets[each] });
  const ways = kind
    ? [
        legend(["1–6"], _("Add so many people")),
        legend(["doubt"], _("Add a computer")),
        legend(["ok"], _("Start")),
      ]
    : kinds.slice(0, FACES.length).map((each, index) => legend([String(index + 1)], title(each)));
  return h(
    "div.chooser",
    h("h2", kind ? title(kind) : _("Which game?")),
    kind &&
      h(
        "p.row",
        h("b.chip.good", ngettext("%(count)s person", "%(count)s people", players)),
        computers > 0 && h("b.chip.good", ngettext("%(count)s computer", "%(count)s computers", computers)),
      ),
    h(
      "ul.stack",
      [...ways, legend(["undo"], _("A step back"))].map((way) => h("li", way)),
    ),
  );
}

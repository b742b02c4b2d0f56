// The QR code by which a phone joins, and what to try when it doesn't work.

import { access, changeKey, refreshAccess } from "./access.js";
import { openDialog } from "./dialog.js";
import { h, pause } from "./dom.js";
import { _ } from "./i18n.js";
import { button } from "./pieces.js";
import { reactive } from "./signals.js";

const PHONE_PATIENCE_MS = 45_000;

const code = reactive({ chosenAddress: sessionStorage.getItem("address"), isOverdue: false });

/** The address that this tab's codes hold: the likeliest, unless somebody chose another. */
const shownAddress = () =>
  access.addresses.find((address) => address === code.chosenAddress) ?? access.address;

/** Of the code by which a phone joins, and `then` goes to that page. */
export const qrAddress = (then = "play") =>
  `/api/access/qr.svg?then=${then}&address=${shownAddress()}&shown=${access.codeChanges}`;

/** @param {string} address */
function addressChoice(address) {
  const choose = () => {
    sessionStorage.setItem("address", address);
    code.chosenAddress = address;
  };
  return button(new URL(address).hostname, choose, { "aria-pressed": address === shownAddress() });
}

const otherAddresses = () =>
  access.addresses.length > 1 &&
  h(
    "div.addresses",
    h("p.muted", _("If the code doesn't open, try another address:")),
    access.addresses.map(addressChoice),
  );

export const invitation = () =>
  h(
    "figure.invitation",
    h("img.qr", { src: qrAddress(), alt: _("QR code for joining") }),
    h(
      "figcaption",
      h("b", _("Scan to play by phone")),
      h("p.muted", _("To watch: %(address)s", { address: shownAddress() })),
    ),
  );

/** @param {Element | null} help */
async function waitForPhone(help) {
  if (!help) return;
  await pause(PHONE_PATIENCE_MS);
  await refreshAccess();
  code.isOverdue = true;
}

const likelyCauses = () =>
  h(
    "div.no-phone",
    h("b", _("No phone has reached the table yet. If yours can't:")),
    h(
      "ul",
      h("li", _("Let Python through this computer's firewall.")),
      h("li", _("Put both on the same Wi-Fi, and not on a guest network.")),
      h("li", _("Turn off any VPN, here and on the phone.")),
    ),
  );

/** What to try when the code doesn't work. The wait for a phone starts when this is first drawn. */
export function joiningHelp() {
  return h(
    "div.joining-help",
    { ref: waitForPhone },
    h("div", { role: "status" }, code.isOverdue && !access.phone_came && likelyCauses()),
    otherAddresses(),
  );
}

/** @param {import("./dialog.js").Behaviour} [behaviour] */
export const openInvitation = (behaviour) =>
  openDialog(
    _("Join by phone"),
    () => [
      invitation(),
      joiningHelp(),
      button(_("Change the key, and shut out all other phones"), changeKey),
    ],
    { isCurrent: () => access.has_key && (behaviour?.isCurrent?.() ?? true) },
  );

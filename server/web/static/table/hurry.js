import { _ } from "../lib/i18n.js";
import { button, icon } from "../lib/pieces.js";
import { can, send } from "./table.js";

/** Lets the computers play without their pauses, until it is a person's turn. */
export const hurryButton = () =>
  can("hurry") &&
  button([icon("onward"), _("Hurry")], () => send("/api/actions", { type: "hurry" }), { key: "hurry" });

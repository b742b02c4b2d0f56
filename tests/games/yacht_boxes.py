"""Yacht's twelve boxes by name, from the sheet that the table plays by."""

from server.games.yacht.variants import YachtRules

BOXES = YachtRules().sheet().keys


def points(box, dice):
    return YachtRules().sheet().boxes[BOXES.index(box)].points(dice)

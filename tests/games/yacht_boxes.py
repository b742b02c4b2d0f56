"""Yacht's twelve boxes by name, from the sheet that the table plays by."""

from server.games.yacht.sheets import yacht_sheet

BOXES = yacht_sheet().keys


def points(box, dice):
    return yacht_sheet().boxes[BOXES.index(box)].points(dice)

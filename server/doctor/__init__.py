"""The self-test of a table's parts."""

"""The table: rules, event log, pages and the command line."""

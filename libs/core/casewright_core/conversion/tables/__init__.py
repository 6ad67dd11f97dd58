"""Reads spreadsheets, ReqIF and OSCAL as tables with a key."""

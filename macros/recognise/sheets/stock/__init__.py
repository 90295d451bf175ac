"""Gives a sheet's fields what they draw from data files, tables, headings and folders."""

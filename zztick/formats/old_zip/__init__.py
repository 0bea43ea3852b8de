"""Unpacks the methods of PKZIP 1, which zips from before 1993 use and Python's zipfile lacks.

PKWARE's APPNOTE.TXT describes them. Each raises ValueError or EOFError if the data is damaged.
"""

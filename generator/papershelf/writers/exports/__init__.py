"""Bibliographies for reference managers. Each function returns the text of a file."""

from papershelf.writers.exports.bibtex import library_bibtex, paper_bibtex, references_bibtex
from papershelf.writers.exports.csl import library_csl

__all__ = ["library_bibtex", "library_csl", "paper_bibtex", "references_bibtex"]

"""Formulas are split into tokens, parsed and evaluated. No text is run as code."""

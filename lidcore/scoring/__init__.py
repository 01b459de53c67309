"""Scores, significance and measures of mixing."""

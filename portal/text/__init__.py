"""Tokens, stems and languages."""

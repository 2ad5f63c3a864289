"""From a transcript or a context list to turns, and what each turn says."""

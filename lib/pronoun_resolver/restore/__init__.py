"""Getting work back: finding a turn or a file, planning where it goes, and writing it."""

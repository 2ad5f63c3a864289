"""The ledger's entries and what follows from them. Nothing here touches a file."""

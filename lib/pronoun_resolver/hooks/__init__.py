"""The hooks, and the one runner that gives each its deadline, fault handling and off switch."""

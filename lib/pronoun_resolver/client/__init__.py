"""All that knows Claude Code's formats: payloads, transcripts, settings, and what it is sent."""

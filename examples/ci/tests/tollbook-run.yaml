# Codex's stdout names no model.
model: gpt-5.5

"""Takes finished chats and settings from the runner, and gives back weights and raw text."""

"""Takes finished chats and settings from the runner, and gives back weights and raw text."""

import gc

# Importing PyTorch makes a million objects that stay, and the usual threshold spends a second searching them.
gc.set_threshold(100_000)

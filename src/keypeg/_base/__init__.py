"""What every layer uses: errors, replies, checks of arguments, and the wording of messages."""

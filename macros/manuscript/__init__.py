"""A folder that was written for another tool: its notes, and the links and embeds between them."""

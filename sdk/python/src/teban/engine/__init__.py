"""What turns a subclass of `Game` into a rules service with bots."""

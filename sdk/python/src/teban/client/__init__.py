"""The client. Its logic is written once, as coroutines that run on either of two transports."""

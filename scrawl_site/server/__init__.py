"""The web server: waitress in one or more processes that share a listening socket."""

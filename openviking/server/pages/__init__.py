"""The web pages: templates and forms, with no script."""

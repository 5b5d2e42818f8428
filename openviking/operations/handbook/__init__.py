"""The handbook: editing it now, showing it, and signing it off."""

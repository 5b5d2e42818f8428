"""Phase summaries, and the same figures in OpenTelemetry."""

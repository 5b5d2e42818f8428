"""Reads sessions from OpenTelemetry traces."""

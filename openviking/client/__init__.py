"""The public clients. They only translate a call to an operation or a route."""

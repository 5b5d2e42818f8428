"""Arguments for the OpenAI SDK, such that only ov.conf says what is sent."""

import os
from typing import Any

from openviking.config.settings import EndpointSettings


def client_options(settings: EndpointSettings) -> dict[str, Any]:
    from openai import Omit

    key = settings.api_key.get_secret_value() if settings.api_key else "none"
    ours = {"Authorization": f"Bearer {key}"}
    ours |= {name: value.get_secret_value() for name, value in settings.extra_headers.items()}
    # The SDK would add these from the environment, for whichever endpoint.
    lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
    theirs = [
        "OpenAI-Organization",
        "OpenAI-Project",
        *(e.partition(":")[0].strip() for e in lines),
    ]
    kept = {name.lower() for name in ours}
    omitted = {name: Omit() for name in theirs if name.lower() not in kept}
    return {"base_url": settings.api_base, "api_key": key, "default_headers": omitted | ours}

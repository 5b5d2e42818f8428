"""Arguments for the OpenAI SDK, such that only ov.conf says what is sent."""

import ipaddress
import os
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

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


def http_options(settings: EndpointSettings) -> dict[str, Any]:
    """For the SDK's HTTP client, which raises ValueError for a proxy that it cannot use."""
    if proxy := _proxy_for(settings):
        return {"proxy": proxy}
    # With `trust_env`, the client would read the proxies itself. It also needs it to read
    # SSL_CERT_FILE, so the certificates are loaded here.
    import httpx2

    return {"trust_env": False, "verify": httpx2.create_ssl_context()}


def route_of(settings: EndpointSettings) -> str:
    """Words for an error message, which name the proxy if there is one."""
    if not (proxy := _proxy_for(settings)):
        return ""
    scheme, _, rest = proxy.partition("://")
    return f" through the environment's proxy {scheme}://{rest.rpartition('@')[2]}"


def _proxy_for(settings: EndpointSettings) -> str | None:
    address = urlsplit(settings.api_base or "")
    host = address.hostname or ""
    if _is_this_machine(host) or proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"

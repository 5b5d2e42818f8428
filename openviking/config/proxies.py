"""How an HTTP client reaches an address: directly on this machine, or else by any proxy."""

import ipaddress
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from openviking.domain.uris import through


def http_options(url: str | None) -> dict[str, Any]:
    """For an httpx client, which raises ValueError for a proxy that it cannot use."""
    if proxy := proxy_for(url):
        return {"proxy": proxy}
    # With `trust_env`, the client would read the proxies itself. It also needs it to read
    # SSL_CERT_FILE, so the certificates are loaded here.
    import httpx2

    return {"trust_env": False, "verify": httpx2.create_ssl_context()}


def route_of(url: str | None) -> str:
    """Words for an error message, which name the proxy if there is one."""
    return through(proxy_for(url))


def proxy_for(url: str | None) -> str | None:
    address = urlsplit(url or "")
    if _is_this_machine(address.hostname or ""):
        return None
    # A hook that asks a server on this machine need not load it.
    from urllib.request import getproxies, proxy_bypass

    if proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"

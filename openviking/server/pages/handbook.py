"""The page with all that an agent may be told unasked, and its two buttons."""

from fastapi import APIRouter, Response

from openviking.server.pages.once import OnceRoute
from openviking.server.pages.request import CurrentPage

router = APIRouter(prefix="/ui", route_class=OnceRoute)


@router.get("/handbook")
def handbook(current: CurrentPage) -> Response:
    return current.show("handbook.html", book=current.ov.handbook())


@router.post("/handbook/refresh")
def refresh(current: CurrentPage) -> Response:
    report = current.ov.handbook(refresh=True).refresh
    has_changed = report and (report.undo or report.reviews)
    return current.go("/ui/handbook", done="refreshed" if has_changed else "fresh")


@router.post("/handbook/sign-off")
def sign_off(current: CurrentPage, version: str) -> Response:
    current.ov.sign_off(version)
    return current.go("/ui/handbook", done="signed_off")

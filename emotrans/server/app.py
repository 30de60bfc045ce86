"""The routes."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from emotrans.detection import AUTO
from emotrans.server import parameters, replies
from emotrans.server.admission import Places, while_connected
from emotrans.server.description import operation
from emotrans.server.downloads import Downloads
from emotrans.server.engines import Engines
from emotrans.server.guard import Guard
from emotrans.server.languages import NAMES, listing
from emotrans.server.reading import Asked, read_parameters
from emotrans.server.refusals import error_reply
from emotrans.server.scheduler import Scheduler
from emotrans.server.settings import Settings
from emotrans.server.texts import TextRoutes
from emotrans.server.uploads import EXTENSIONS, translate_upload

_PAGE = Path(__file__).with_name("page")
_ROOM_FOR_FIELDS = 2**14  # bytes beside the file in an upload
_TYPING_PAUSE = 500  # milliseconds that a page should wait before it translates


class Service:
    """What the routes of one server share."""

    def __init__(self, engines: Engines, settings: Settings) -> None:
        self.engines, self.settings = engines, settings
        self.scheduler = Scheduler(settings.limits.requests + settings.limits.files)
        self.requests = Places(settings.limits.requests, "requests")
        self.files = Places(settings.limits.files, "files")
        self.downloads = Downloads(settings.limits)

    async def finish(self, impatient: Callable[[], bool]) -> None:
        """Refuse new work, and wait until what was accepted is answered and its files can be fetched."""
        self.requests.closed = self.files.closed = True
        while (self.requests.taken or self.files.taken or self.downloads.expected) and not impatient():
            await asyncio.sleep(0.05)


def create_app(engines: Engines, settings: Settings | None = None) -> FastAPI:
    """Return the ASGI application. Its `state.service` is the `Service`."""
    settings = settings or Settings()
    app = FastAPI(
        title="emotrans",
        summary="The LibreTranslate protocol, with the emotion of each text and the risk of losing it.",
        docs_url=None,  # both viewers load scripts from other sites
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # they would record query strings
        exception_handlers={HTTPException: _routing_error},
    )
    app.state.service = service = Service(engines, settings)
    for add_routes in (_add_text_routes, _add_file_routes, _add_fixed_routes):
        add_routes(app, service)
    app.add_middleware(Guard, settings=settings)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=settings.origins, allow_methods=["GET", "POST"], allow_headers=["*"]
        )
    return app


def _add_text_routes(app: FastAPI, service: Service) -> None:
    routes, settings = TextRoutes(service.engines, service.scheduler), service.settings

    def add(kind: type[Asked], answer: Callable[[Asked], Awaitable[Any]], reply: object) -> None:
        async def endpoint(request: Request) -> Any:
            with service.requests.take():
                asked = await read_parameters(request, kind, settings, settings.limits.body_bytes)
                return await while_connected(request, answer(asked))

        path = f"/{answer.__name__}"
        options = operation(answer.__name__, answer.__doc__, kind, reply)
        app.post(path, **options)(endpoint)
        app.get(path, include_in_schema=False, **options)(endpoint)  # as OmegaT's plugin asks

    add(parameters.TranslateParameters, routes.translate, replies.Translated)
    add(parameters.TextParameters, routes.detect, list[replies.Detected])
    add(parameters.AnalyzeParameters, routes.analyze, replies.Analyzed)
    add(parameters.CheckParameters, routes.check, replies.Checked)


def _add_file_routes(app: FastAPI, service: Service) -> None:
    limits, kind = service.settings.limits, parameters.FileParameters

    @app.post(
        "/translate_file", **operation("translate_file", "Translate a file.", kind, replies.TranslatedFile)
    )
    async def translate_file(request: Request) -> replies.TranslatedFile:
        with service.files.take():
            service.downloads.refuse_if_full()
            most_bytes = limits.file_bytes + _ROOM_FOR_FIELDS
            asked = await read_parameters(request, kind, service.settings, most_bytes)
            work = translate_upload(asked, service.engines, service.scheduler, limits)
            file, summary = await while_connected(request, work)
            url = str(request.url_for("download_file", token=service.downloads.keep(file)))
        return replies.TranslatedFile(translated_file_url=url, texts=summary.units, risk=summary.highest_risk)

    @app.get("/download_file/{token}", response_class=Response)
    async def download_file(token: str) -> Response:
        """Fetch a translated file before it expires."""
        return service.downloads.fetch(token)


def _add_fixed_routes(app: FastAPI, service: Service) -> None:
    @app.get("/languages")
    @app.post("/languages", include_in_schema=False)
    async def languages() -> list[replies.Language]:
        """List the languages, each with those that it can be translated into."""
        return listing(service.engines.offers)

    @app.get("/frontend/settings")
    async def frontend_settings() -> replies.FrontendSettings:
        """Tell a page the limits, the file formats and whether it needs a key."""
        return _frontend_settings(service)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answer at once, however busy the models are."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    app.mount("/page", StaticFiles(directory=_PAGE))


def _frontend_settings(service: Service) -> replies.FrontendSettings:
    settings = service.settings
    _, target = next(iter(service.engines.offers), (AUTO, "en"))
    return replies.FrontendSettings(
        char_limit=settings.limits.characters,
        frontend_timeout=_TYPING_PAUSE,
        api_keys=bool(settings.api_key),
        key_required=bool(settings.api_key),
        suggestions=False,
        files_translation=True,
        supported_files_format=EXTENSIONS,
        language={
            "source": {"code": AUTO, "name": "Detect"},
            "target": {"code": target, "name": NAMES.get(target, target)},
        },
        file_size_limit=settings.limits.file_bytes,
    )


async def _routing_error(request: Request, error: HTTPException) -> Response:
    return error_reply(error.status_code, f"{error.detail.lower()}; /openapi.json lists the routes")

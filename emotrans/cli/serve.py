"""`emotrans serve`."""

import sys
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Annotated

import typer

from emotrans.cli import options as shared
from emotrans.cli.terminal import Screen
from emotrans.errors import EmotransError, InputError

Host = Annotated[
    str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 opens it to the network.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")]
Models = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        metavar="NAME|DIR",
        help="A model to serve, besides those in the store. Repeat it for more; zh-en=NAME sets its pair.",
    ),
]
ApiKey = Annotated[
    str | None, typer.Option(metavar="KEY", envvar="EMOTRANS_API_KEY", help="Clients must send this api_key.")
]
Hosts = Annotated[
    list[str] | None,
    typer.Option("--allow-host", metavar="NAME", help="A name that clients call this server by. Repeatable."),
]
Origins = Annotated[
    list[str] | None,
    typer.Option("--allow-origin", metavar="URL", help="A site whose pages may call it (CORS). Repeatable."),
]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 5000,
    models: Models = None,
    glossary: shared.Glossary = None,
    profanity: shared.Profanity = shared.Register.keep,
    api_key: ApiKey = None,
    hosts: Hosts = None,
    origins: Origins = None,
) -> None:
    """Serve a web page, and the LibreTranslate protocol for Weblate, Subtitle Edit and OmegaT."""
    if not all(map(find_spec, ("fastapi", "uvicorn", "python_multipart"))):
        raise EmotransError('the server is not installed; run: pip install "emotrans[server]"')
    if api_key == "" or not host:
        raise InputError(f"{'--api-key' if host else '--host'} is empty; give it a value, or leave it out")

    from emotrans.server import Engines, Settings, create_app, find_models
    from emotrans.server.running import address_of, listen, run

    notify = Screen().notify
    settings = Settings(api_key, (host, *(hosts or ())), tuple(url.rstrip("/") for url in origins or ()))
    with listen(host, port) as listener:  # first, so that a port in use costs no download
        offers = find_models(models or [], notify, progress=sys.stderr.isatty())
        engines = Engines(offers, glossary=glossary, profanity=profanity.choice)
        engines.warm_up()
        app = create_app(engines, settings)
        for pair, offer in offers.items():
            notify(f"{'-'.join(pair)}: {offer.name}")
        if not (api_key or ip_address(listener.getsockname()[0]).is_loopback):
            notify("Anyone who can reach this port can use the server; set EMOTRANS_API_KEY to need a key.")
        notify(f"Serving at {address_of(listener)} until Ctrl+C.")
        run(app, listener)

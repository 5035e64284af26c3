"""The browsers that this system has."""

import shutil
from pathlib import Path

FOLDER = Path(__file__).parent
# Services that call out, and parts of the window that cost more to start than a test does to run.
_UNWANTED = (
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,PaintHolding,"
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIReloadButton,"
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,RenderDocument"
)
OFFLINE = [
    f"--disable-features={_UNWANTED}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]


def _find(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"Install a browser: none of {names} is on PATH."
    return program


def chromium():
    return _find("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def firefox():
    return _find("firefox-esr", "firefox")

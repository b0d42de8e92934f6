"""The marker that the settings name: in this process, or a service."""

from nlp_service import Marker, open_marker
from plugin_bridge.settings import Settings


def configured_marker(settings: Settings, cached: bool = True) -> Marker:
    token = settings.marking_token.get_secret_value() if settings.marking_token else None
    return open_marker(settings.marking_url, token, settings.marking_cache if cached else None)

"""Checks of the bridge's own parts."""

from collections.abc import Iterator
from contextlib import closing

import requests

from nlp_service.downloads import models_folder
from nlp_service.encoders.store import ENTAILMENT, SIMILARITY
from nlp_service.parsing import LANGUAGES, Language
from nlp_service.parsing.installation import recorded_choice
from plugin_bridge.database import open_database
from plugin_bridge.doctor.check import Check, Verdict
from plugin_bridge.errors import UserError
from plugin_bridge.marker import configured_marker
from plugin_bridge.operations.jobs import QUEUE_ERRORS, open_queue
from plugin_bridge.settings import Settings
from plugin_bridge.sync.status import WARNINGS, Status, status


def check_database(settings: Settings) -> Iterator[Check]:
    with closing(open_database(settings.database)) as database, database.session() as session:
        yield Check("Database", Verdict.OK, str(database.engine.url.set(query={})))
        if settings.moodle_url:
            yield Check("Sync", *_sync(status(session, settings)))


def _sync(state: Status) -> tuple[Verdict, str]:
    if state.site and state.site.failure:
        return Verdict.WARNING, f"The last poll failed. {state.site.failure}"
    if not state.polled_at:
        return Verdict.WARNING, "It has never run. Start `quizmetry serve`, or run `quizmetry sync`."
    if "sync_stalled" in state.warnings:
        return Verdict.WARNING, WARNINGS["sync_stalled"]
    if state.failures:
        return (
            Verdict.WARNING,
            f"Failures to be retried: {state.failures}. `quizmetry sync` shows their causes.",
        )
    return Verdict.OK, f"Moodle last answered at {state.polled_at:%Y-%m-%d %H:%M} UTC."


def check_queue(settings: Settings) -> Iterator[Check]:
    try:
        with open_queue(settings) as queue:
            length = queue.huey.pending_count()
    except QUEUE_ERRORS as error:
        setting = "QUIZMETRY_REDIS_URL" if settings.redis_url else "QUIZMETRY_HOME"
        raise UserError(f"The job queue does not answer: {error} Check {setting}.") from None
    yield Check("Job queue", Verdict.OK, f"{'Redis' if settings.redis_url else 'SQLite'}, {length} waiting.")


def check_marking(settings: Settings) -> Iterator[Check]:
    if settings.marking_url:
        yield Check("Marking", Verdict.OK, f"The service runs {configured_marker(settings).version()}.")
    elif missing := [language for language in LANGUAGES if not _has_models(language)]:
        advice = f"Models for {', '.join(missing)} are not downloaded yet. Run `quizmetry models install`."
        yield Check("Marking", Verdict.WARNING, advice)
    else:
        yield Check("Marking", Verdict.OK, f"The models are in {models_folder()}.")


def _has_models(language: Language) -> bool:
    models = recorded_choice(language), ENTAILMENT[language], SIMILARITY[language]
    return all(model and model.installed for model in models)


def check_pages(settings: Settings) -> Iterator[Check]:
    try:
        reply = requests.get(f"{settings.site_url}/health", timeout=5, allow_redirects=False)
        healthy = reply.ok and reply.json() == {"database": True, "queue": True}
    except requests.ConnectionError:
        advice = (
            f"Nothing answers at {settings.site_url}. Start `quizmetry serve`, or check its proxy and TLS."
        )
        yield Check("Pages", Verdict.WARNING, advice)
        return
    except requests.RequestException:
        healthy = False
    if healthy:
        yield Check("Pages", Verdict.OK, f"They answer at {settings.site_url}.")
    else:
        advice = f"{settings.site_url} is not a healthy bridge. Check QUIZMETRY_PUBLIC_URL and the log."
        yield Check("Pages", Verdict.FAILED, advice)

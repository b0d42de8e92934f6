"""``quizmetry users``: local users, their roles, invitations and API tokens."""

import click

from plugin_bridge.accounts.access import Role
lazy from plugin_bridge.accounts import users
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.settings import load_settings

ACTOR = "command line"
role_option = click.option(
    "--role",
    "roles",
    type=click.Choice(Role, case_sensitive=False),
    multiple=True,
    required=True,
    help="Repeat it for several roles.",
)


@click.group()
def command() -> None:
    """Manage who may sign in to the pages and call the API.

    Teachers who come from Moodle by its link need no user here.
    """


@command.command()
@click.argument("name")
@role_option
def add(name: str, roles: tuple[Role, ...]) -> None:
    """Add a user, and print the one-time link with which they choose a password."""
    with command_session() as session:
        link = users.invite(session, ACTOR, users.add_user(session, ACTOR, name, roles), _site_url())
    click.echo(link)


@command.command()
@click.argument("name")
def invite(name: str) -> None:
    """Print a new one-time link, for a password that was forgotten."""
    with command_session() as session:
        link = users.invite(session, ACTOR, users.get_user(session, name), _site_url())
    click.echo(link)


@command.command("roles")
@click.argument("name")
@role_option
def set_roles(name: str, roles: tuple[Role, ...]) -> None:
    """Replace a user's roles."""
    with command_session() as session:
        users.set_roles(session, ACTOR, users.get_user(session, name), roles)


@command.command()
@click.argument("name")
def disable(name: str) -> None:
    """Take away a user's roles, sign-ins and tokens. Their quizzes stay."""
    with command_session() as session:
        users.set_roles(session, ACTOR, users.get_user(session, name), ())


@command.command()
@click.argument("name")
@click.option("--label", default=ACTOR, help="What the token is for.")
def token(name: str, label: str) -> None:
    """Print a new API token that has the user's roles and lasts a year."""
    with command_session() as session:
        secret = users.make_token(session, ACTOR, users.get_user(session, name), label)
    click.echo(secret)


@command.command("list")
def list_users() -> None:
    """List the users and their roles."""
    with command_session() as session:
        for user in users.all_users(session):
            click.echo(f"{user.name}\t{', '.join(user.roles) or 'disabled'}")


def _site_url() -> str:
    return load_settings().site_url

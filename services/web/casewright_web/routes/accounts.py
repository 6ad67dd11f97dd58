"""The caller's own account, users and tokens."""

from casewright_web.api import Api, Incoming
from casewright_web.shapes import Body
from casewright_wire.messages import accounts


class Me(accounts.Identity):
    mcp_url: str


def add(api: Api, mcp_url: str) -> None:
    @api.route("GET /me", "Who is calling, and where agents connect", gives=Me)
    async def identify(incoming: Incoming[Body]) -> Me:
        identity = await api.bus.call(incoming.message(accounts.Identify))
        return Me(**dict(identity), mcp_url=mcp_url)

    api.relay("POST /users", accounts.CreateUser, "Create a user", status=201)
    for address, kind, summary in (
        ("PUT /me/password", accounts.ChangePassword, "Change the caller's password"),
        ("GET /users", accounts.ListUsers, "List the users"),
        ("PUT /users/{username}", accounts.UpdateUser, "Disable, enable, promote or demote a user"),
        ("PUT /users/{username}/password", accounts.ResetPassword, "Reset a user's password"),
    ):
        api.relay(address, kind, summary)
    api.relay(
        "POST /tokens",
        accounts.IssueToken,
        "Issue a token, whose secret is shown this once",
        status=201,
    )
    api.relay(
        "POST /tokens/{token_id}/confirm",
        accounts.ConfirmToken,
        "Let a token that a restore suspended work again",
    )
    api.relay("GET /tokens", accounts.ListTokens, "List the caller's tokens")
    api.relay(
        "DELETE /tokens/{token_id}",
        accounts.RevokeToken,
        "Revoke one of the caller's tokens",
    )

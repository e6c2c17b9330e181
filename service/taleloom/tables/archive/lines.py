"""The lines of an export. To change one, raise VERSION, and go on reading the older versions."""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from taleloom.models import MAX_INT

FORMAT = "taleloom-export"
VERSION = 2  # It only adds kinds of line, and fields that have defaults, so these read version 1 too.

# Whatever an error may quote is of this kind, and so is safe on a terminal.
Word = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,100}$")]
Secret = Annotated[bytes, Field(min_length=32, max_length=32, repr=False)]
Seq = Annotated[int, Field(ge=1, le=MAX_INT)]
Role = Literal["player", "spectator"]


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, ser_json_bytes="hex", val_json_bytes="hex")

    def row(self) -> dict[str, Any]:
        """Its fields are named as the database's columns are."""
        return self.model_dump(exclude={"kind"})


class Table(Line):
    """Opens a table. The lines up to the next one are its own."""

    kind: Literal["table"] = "table"
    id: Word
    game: Word
    name: str
    seq: Seq
    public_root: Secret
    secret_root: Secret
    created_by: Word
    creation_key: str | None
    created_at: AwareDatetime
    erased_seq: int = Field(0, ge=0, le=MAX_INT)


class User(Line):
    kind: Literal["user"] = "user"
    id: Word
    name: str
    created_at: AwareDatetime
    banned_at: AwareDatetime | None = None


class Token(Line):
    kind: Literal["token"] = "token"
    user_id: Word
    id: Word
    name: str
    digest: Secret
    created_at: AwareDatetime


class RecoveryCode(Line):
    kind: Literal["recovery_code"] = "recovery_code"
    user_id: Word
    digest: Secret
    created_at: AwareDatetime


class Identity(Line):
    kind: Literal["identity"] = "identity"
    user_id: Word
    id: Word
    issuer: str
    subject: str
    created_at: AwareDatetime


class Member(Line):
    kind: Literal["member"] = "member"
    user_id: Word
    invite_id: Word | None = None
    role: Role | None
    removed_at: AwareDatetime | None
    read_seq: int = Field(0, ge=0, le=MAX_INT)


class Invite(Line):
    kind: Literal["invite"] = "invite"
    id: Word
    role: Role
    digest: Secret
    expires_at: AwareDatetime
    created_at: AwareDatetime
    max_uses: Seq | None = None
    uses: int = Field(0, ge=0, le=MAX_INT)


class Key(Line):
    kind: Literal["key"] = "key"
    id: Word
    name: str
    scopes: list[Literal["read", "roll", "play"]]
    digest: Secret
    created_by: Word
    created_at: AwareDatetime


class Event(Line):
    kind: Literal["event"] = "event"
    seq: Seq
    type: Word
    version: int = Field(ge=1, lt=2**15)
    at: AwareDatetime
    closes: bool
    actor: dict[str, Any] | None
    data: dict[str, Any]
    summary: str
    secret_summary: str | None


class Erasure(Line):
    """One that is unfinished, so that the copy finishes it too."""

    kind: Literal["erasure"] = "erasure"
    id: Word
    user_id: Word | None
    seat: Word | None
    seq: Seq | None
    key_names: list[str]
    created_at: AwareDatetime


class Retry(Line):
    kind: Literal["retry"] = "retry"
    caller: Word
    key: str
    fingerprint: str
    first_seq: Seq
    last_seq: Seq
    created_at: AwareDatetime


AnyLine = Annotated[
    Table | User | Token | RecoveryCode | Identity | Member | Invite | Key | Event | Erasure | Retry,
    Field(discriminator="kind"),
]

# The database's table for each line that follows a Table, in the order that they are written.
PARTS: dict[type[Line], str] = {
    User: "users",
    Token: "tokens",
    RecoveryCode: "recovery_codes",
    Identity: "identities",
    Member: "members",
    Invite: "invites",
    Key: "keys",
    Event: "events",
    Erasure: "erasures",
    Retry: "retries",
}

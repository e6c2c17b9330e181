"""What an operator can set. Each is a `TALELOOM_*` variable."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, AnyUrl, BeforeValidator, Field, HttpUrl, IPvAnyNetwork
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from taleloom.models import LONGEST_TEXT
from taleloom.sign_in_settings import Providers


def _split(given: object) -> object:
    """Commas, spaces or a JSON array."""
    if not isinstance(given, str):
        return given
    words = re.sub(r"^\s*\[(.*)\]\s*$", r"\1", given, flags=re.S)
    return re.findall(r"""[^\s,"']+""", words)


def _origin(typed: str) -> str:
    """As a browser sends it, or it would never match: lower case, punycode, no slash and no default port."""
    if typed == "*":
        return typed
    if not re.fullmatch(r"[A-Za-z][\w+.-]*://[^/?#@*]+/?", typed):
        raise PydanticCustomError("origin", "Give * alone, or origins such as https://example.org:8443")
    return str(AnyUrl(typed)).removesuffix("/")


def _frame_origin(origin: str) -> str:
    """A content policy can name no IPv6 address, and would read a semicolon as its own."""
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9.-]+(:\d+)?", origin):
        raise PydanticCustomError("origin", "Give a host of letters, digits, dots and hyphens, not IPv6")
    return origin


def _contact(typed: str) -> str:
    if re.fullmatch(r"https://\S+", typed):
        return typed
    if address := re.fullmatch(r"(?:mailto:)?([^\s@:]+@[^\s@]+)", typed, re.IGNORECASE):
        return f"mailto:{address[1]}"
    raise PydanticCustomError("contact", "Give an e-mail address, or a URL that begins with https://")


def _otlp_path(url: HttpUrl) -> HttpUrl:
    """Collectors are most often named by their address alone."""
    return HttpUrl(f"{url}v1/traces") if url.path == "/" and not (url.query or url.fragment) else url


Origin = Annotated[str, AfterValidator(_origin)]
FrameOrigin = Annotated[Origin, AfterValidator(_frame_origin)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TALELOOM_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    workers: int = Field(1, ge=1)
    data_dir: Path | None = None
    database_url: str | None = Field(None, repr=False)
    direct_database_url: str | None = Field(None, repr=False)

    sign_up: Literal["open", "closed"] = "open"
    sign_in_providers: Annotated[Providers, NoDecode] = ()
    log_level: Literal["info", "warning", "error"] = "info"
    traces_url: Annotated[HttpUrl, AfterValidator(_otlp_path)] | None = Field(None, repr=False)
    drain_delay_seconds: int = Field(0, ge=0)
    drain_seconds: int = Field(10, ge=1)
    keep_alive_seconds: int = Field(75, ge=1)
    compress_answers: bool = True
    cors_origins: Annotated[tuple[Origin, ...], NoDecode, BeforeValidator(_split)] = ()
    frame_origins: Annotated[tuple[FrameOrigin, ...], NoDecode, BeforeValidator(_split)] = ()

    send_webhooks: bool = True
    webhook_networks: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_split)] = ()
    webhook_timeout_seconds: float = Field(15, gt=0, le=60)
    push_contact: Annotated[str, BeforeValidator(str.strip), AfterValidator(_contact)] | None = None

    expire_tables_days: int | None = Field(None, ge=1, le=36_500)
    expire_accounts_days: int | None = Field(None, ge=1, le=36_500)

    database_connections: int = Field(10, ge=2)
    cached_tables: int = Field(5000, ge=1)
    max_head_bytes: int = Field(64 * 1024, ge=1024)
    max_body_bytes: int = Field(256 * 1024, ge=1024)
    max_text_length: int = Field(LONGEST_TEXT, ge=500, le=LONGEST_TEXT)
    max_tables_per_user: int = Field(500, ge=1)
    max_credentials: int = Field(100, ge=2)
    max_notice_targets: int = Field(20, ge=1)
    max_open_reports: int = Field(20, ge=1)
    max_pending_redactions: int = Field(20, ge=1)
    max_odds_work: int = Field(100_000_000, ge=1)
    max_equity_work: int = Field(2_000_000, ge=100_000)

    rate_limits: bool = True
    token_requests_per_minute: int = Field(3000, ge=1)
    address_requests_per_minute: int = Field(30_000, ge=1)
    sign_ups_per_minute: int = Field(120, ge=1)
    invite_guesses_per_minute: int = Field(10, ge=1)
    recovery_guesses_per_minute: int = Field(10, ge=1)
    sign_ins_per_minute: int = Field(120, ge=1)
    heavy_requests_per_minute: int = Field(300, ge=1)
    token_cpu_ms_per_minute: int = Field(6000, ge=1)
    address_cpu_ms_per_minute: int = Field(30_000, ge=1)
    caller_stored_bytes_per_hour: int = Field(32 * 1024 * 1024, ge=1)
    address_stored_bytes_per_hour: int = Field(512 * 1024 * 1024, ge=1)

    max_pending_commands: int = Field(300, ge=2)
    max_pending_requests: int = Field(1000, ge=1)
    max_history_reads_per_caller: int = Field(16, ge=1)
    max_history_reads_per_address: int = Field(64, ge=1)
    max_idle_connections_per_address: int = Field(256, ge=1)

    max_json_depth: int = Field(32, ge=4, le=100)
    max_graphql_characters: int = Field(100_000, ge=100)
    max_graphql_tokens: int = Field(10_000, ge=10)
    max_graphql_depth: int = Field(20, ge=1, le=100)
    max_graphql_aliases: int = Field(200, ge=0)
    max_graphql_fields: int = Field(5000, ge=1)
    max_graphql_cost: int = Field(100_000, ge=1)
    max_graphql_answer_bytes: int = Field(8 * 1024 * 1024, ge=1024)
    cached_document_bytes: int = Field(64 * 1024 * 1024, ge=0)
    max_document_bytes_per_caller: int = Field(32 * 1024 * 1024, ge=0)
    max_operations_per_socket: int = Field(100, ge=1)
    max_sockets_per_caller: int = Field(50, ge=1)
    max_unsigned_sockets: int = Field(500, ge=1)
    max_streams_per_caller: int = Field(200, ge=1)
    max_streams_per_caller_per_table: int = Field(50, ge=1)
    max_streams: int = Field(50_000, ge=1)
    max_compressed_streams: int = Field(1000, ge=0)
    request_seconds: float = Field(60, gt=0)
    sign_in_seconds: float = Field(10, gt=0)
    send_seconds: float = Field(10, gt=0)

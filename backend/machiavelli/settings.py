"""What a host can set, through MACHIAVELLI_* environment variables."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_PREFIX = "MACHIAVELLI_"
_ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", re.ASCII | re.IGNORECASE)

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=1)]


class SettingsError(ValueError):
    """A setting is wrong. The message is one line for the host to read."""


def as_meant(value: str) -> str:
    """`docker run --env-file` and some platforms keep the quotes and spaces that a shell drops."""
    value = value.strip()
    quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1].strip() if quoted else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, frozen=True)

    database_url: str = Field("sqlite:///machiavelli.db", repr=False)
    public_url: str | None = None
    root_path: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    address_header: Annotated[str, Field(pattern=r"^[A-Za-z0-9-]+$")] | None = None
    room_password: str | None = Field(None, repr=False)
    rate_limits: bool = True
    keep_days: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 730
    idle_seconds: Seconds = 300
    hello_seconds: Seconds = 10
    mind_seconds: Seconds = 60
    resign_seconds: Seconds = 120
    bot_pace: Seconds = 1.0
    workers: Count = 2
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    metrics: bool = True
    metrics_token: str | None = Field(None, repr=False)
    backup_dir: Path | None = None
    backup_hours: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 24
    backup_keep: Count = 7
    push: bool = True
    push_origins: str = ""
    push_contact: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, given: dict[str, object]) -> dict[str, object]:
        """An empty setting takes its default."""
        meant = {name: as_meant(v) if isinstance(v, str) else v for name, v in given.items()}
        return {name: value for name, value in meant.items() if value != ""}

    @field_validator("public_url")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        scheme, _, rest = url.partition("://")
        if scheme not in ("http", "https") or not rest.strip("/"):
            raise ValueError("must be an address such as https://cards.example.org")
        return url.rstrip("/") + "/"

    @field_validator("root_path")
    @classmethod
    def _has_one_leading_slash(cls, path: str) -> str:
        return f"/{path.strip('/')}".rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: str) -> str:
        if proxies != "*":
            for proxy in proxies.split(","):
                ip_network(proxy.strip())
        return proxies

    @field_validator("push_origins")
    @classmethod
    def _are_origins(cls, origins: str) -> str:
        listed = filter(None, map(str.strip, origins.split(",")))
        if not all(_ORIGIN.fullmatch(origin) for origin in listed):
            raise ValueError(
                "must be origins such as https://push.example.org, with commas between"
            )
        return origins

    @field_validator("push_contact")
    @classmethod
    def _is_contact(cls, contact: str | None) -> str | None:
        if contact is None or re.fullmatch(r"https://\S+", contact):
            return contact
        if not re.fullmatch(r"(mailto:)?[^\s@:]+@[^\s@]+", contact):
            raise ValueError("must be an e-mail address or an https address")
        return f"mailto:{contact.removeprefix('mailto:')}"

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.lower()


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ")
        raise SettingsError(f"{_PREFIX}{str(problem['loc'][0]).upper()}: {reason}") from None

"""The `[web]` table."""

from pydantic import Field

from narrator.core.data import Data


class WebSettings(Data):
    port: int = Field(8299, ge=0, le=65535)
    address: str = Field("", pattern=r"^[A-Za-z0-9.-]*$")  # this machine's, in links under --lan

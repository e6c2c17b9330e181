"""A method that uvicorn renamed would leave our override unused, and its limit gone without a sound."""

import inspect

import pytest

from taleloom.server.uvicorn_adapter.http_protocol import LimitedHttp
from taleloom.server.uvicorn_adapter.runner import _Config, _Supervisor
from taleloom.server.uvicorn_adapter.websocket_protocol import GatheringWebSocket

OVERRIDES = {
    LimitedHttp: "connection_made connection_lost data_received on_message_begin on_url on_header "
    "on_headers_complete on_body on_message_complete on_response_complete _start_asgi_task",
    GatheringWebSocket: "connection_made data_received handle_cont handle_ping handle_connect",
    _Config: "configure_logging",
    _Supervisor: "terminate_all",
}


@pytest.mark.parametrize("ours", OVERRIDES)
def test_we_override_just_these_and_take_the_same_arguments(ours):
    theirs = vars(ours.__base__)
    methods = {name: method for name, method in vars(ours).items() if inspect.isfunction(method)}
    assert methods.keys() & theirs.keys() == set(OVERRIDES[ours].split())
    for name in OVERRIDES[ours].split():
        assert [*inspect.signature(methods[name]).parameters] == [*inspect.signature(theirs[name]).parameters]

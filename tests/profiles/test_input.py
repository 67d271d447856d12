"""Whatever a body holds, it gets an answer and the profile still opens."""

import json

import pytest

ODD = (None, "", "\0", "\ud800", "🃏" * 3000, -1, 10**30, float("nan"), [], {"a": [[[1]]]})
BODIES = {
    "PATCH me": lambda odd: {"name": odd},
    "POST me/tables": lambda odd: {"room": odd, "token": odd},
    "POST me/tables/%00/token": lambda odd: {"player": odd},
    "POST me/devices": lambda odd: {"code": odd},
    "POST me/merge": lambda odd: {"key": odd},
    "POST me/sign-in": lambda odd: {"credential": {"id": odd, "rawId": odd, "response": odd}},
    "PUT me/push": lambda odd: {"subscription": {"endpoint": odd, "keys": odd}},
    "PATCH me/progress": lambda odd: {json.dumps(odd)[:9]: [1, odd]},
    "POST me/import": lambda odd: {"source": odd, "levels": {"easy": {"played": 1, "won": 0}}},
}


@pytest.mark.parametrize("path", ["me/devices/%00", "me/passkeys/%00", "me/tables/%00"])
async def test_an_odd_name_in_a_path_is_no_fault(site, path):
    assert await (await site.person()).status("DELETE", path) in (204, 422)


async def test_an_odd_value_in_a_body_is_no_fault(any_site):
    ada = await any_site.person()
    headers = {"X-Machiavelli-Key": ada.key}
    for route, body in BODIES.items():
        for odd in ODD:
            sent = json.dumps(body(odd))
            answer = await ada.http.request(*route.split(), content=sent, headers=headers)
            assert answer.status_code < 500, (route, odd)
        assert await ada.status("GET", "me/data") == 200, route

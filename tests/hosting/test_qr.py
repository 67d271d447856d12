import pytest


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("🃏" * 582, 200),
        ("🃏" * 583, 422),
        ("ж😀" * 400, 422),
        ("漢" * 2300, 422),
        ("é" * 2300, 200),
        ("x" * 2301, 422),
    ],
    ids=lambda value: value if isinstance(value, int) else f"{len(value)}×{ord(value[0]):x}",
)
def test_a_text_that_no_code_can_hold_is_refused(server, text, status):
    assert server.http.post("/api/qr", json={"text": text}).status_code == status

import shutil
import sys

from playwright.sync_api import expect

from machiavelli.resources import resource_folder
from tests.browser.learning import action, coach, figure, solve
from tests.harness.server import wait_until
from tests.harness.visitor import forgive

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys())
    kept[name] = (await (await caches.open(name)).keys()).map(({ url }) => url).sort();
  return kept;
}"""
UPGRADED = """
import pathlib, runpy, sys
from machiavelli import resources
usual, folder = resources.resource_folder, pathlib.Path(sys.argv.pop(1))
resources.resource_folder = lambda name: folder if name == "frontend" else usual(name)
runpy.run_module("machiavelli", run_name="__main__")
"""


def keeps_its_build(page, server):
    """Waits until the worker holds this page's build and the home page, and nothing else."""
    build = page.locator('meta[name="build"]').get_attribute("content")
    files = f"{server.url}/static/{build}/"
    wait_until(lambda: page.evaluate(KEPT) == {files: [f"{server.url}/", f"{files}kit"]}, 60)
    return build


def test_with_no_server_a_puzzle_is_solved_counts_later_and_an_upgrade_is_picked_up(
    start_server, begin, new_page, tmp_path
):
    server = start_server()
    ada, _ = begin(server, "QS", "3D")
    phone = new_page("phone", reduced_motion="reduce")
    phone.goto(server.page_url(ada.room, ada.token))
    action(phone, "draw").wait_for()
    phone.goto(server.url)
    old_build = keeps_its_build(phone, server)
    phone.wait_for_function("() => localStorage['machiavelli.week']")
    phone.goto(server.page_url(ada.room))
    action(phone, "draw").wait_for()
    server.kill()
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")

    phone.reload()
    expect(phone.locator("body")).to_contain_text("onnect")
    expect(phone.locator("[data-card]")).to_have_count(0)
    phone.goto(server.url)
    expect(phone.get_by_role("main")).to_contain_text("games need it")
    expect(phone.get_by_role("main")).to_contain_text("last seen")
    phone.goto(f"{server.url}/#/learn/tutorial")
    expect(coach(phone)).to_contain_text("A set")
    phone.goto(f"{server.url}/#/learn/practice")
    expect(phone.get_by_role("alert")).to_contain_text("needs the server")
    phone.goto(f"{server.url}/#/learn/daily")
    action(phone, "hint").tap()
    expect(phone.locator(".hinted").first).to_be_visible()
    solve(phone)
    expect(figure(phone, "streak")).to_have_text("1")

    folder = shutil.copytree(resource_folder("frontend"), tmp_path / "frontend")
    words = folder / "locales" / "en" / "learn.json"
    words.write_text(words.read_text().replace('"Daily puzzle"', '"Upgraded puzzle"'))
    server.command = [sys.executable, "-c", UPGRADED, str(folder)]
    server.start()
    phone.goto(server.url)
    assert keeps_its_build(phone, server) != old_build

    key = {"X-Machiavelli-Key": phone.evaluate("fetch('api/me/key').then((r) => r.json())")["key"]}
    wait_until(lambda: server.http.get("/api/me", headers=key).json()["daily"])
    code = server.http.post("/api/me/pairings", headers=key).json()["code"]
    laptop = new_page("laptop")
    laptop.request.post(f"{server.url}/api/me/devices", data={"code": code})
    laptop.goto(f"{server.url}/#/learn")
    expect(laptop.locator(".learn-streak")).to_have_text("1 day in a row")

    server.kill()
    phone.goto(f"{server.url}/#/learn")
    phone.reload()
    expect(phone.get_by_role("main")).to_contain_text("Upgraded puzzle")
    for page in (phone, laptop):
        forgive(page, "net::ERR_")

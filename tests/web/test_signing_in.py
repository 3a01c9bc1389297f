import httpx

from podium.league import access


def test_a_link_signs_a_browser_in_until_it_is_revoked(server):
    with httpx.Client(base_url=server.url, follow_redirects=True) as browser:
        assert browser.get("/api/me").status_code == 401
        landed = browser.get(server.link("recorder", "/api/me", "Table 1"))
        assert landed.url == f"{server.url}/api/me"
        assert (landed.json()["role"], landed.json()["label"]) == ("recorder", "Table 1")
        access.revoke_token(server.league, 1)
        assert browser.get("/api/me").status_code == 401


def test_signing_out_ends_the_cookie_on_the_server_too(client_as):
    browser = client_as("organiser", cookie=True)
    kept = dict(browser.cookies)
    assert browser.post("/sign-out").status_code == 403
    assert browser.post("/sign-out", data={"csrf": browser.csrf}, follow_redirects=False).status_code == 303
    browser.cookies.update(kept)
    assert browser.get("/api/me").status_code == 401

from tests.support.servers import page

ADD_AN_ACCOUNT = "print(User.objects.create_user('{}').id)"


def test_an_embedded_backup_restores_into_postgresql_and_back(new_portal, machine, serve, tmp_path):
    site = serve({"/": page("Home", "heron", "/a"), "/a": page("Élève", "heron and otter")})
    small, grown, shrunk = new_portal(), machine(), new_portal()
    small.crawl(site.url())
    small.run("shell", "-c", ADD_AN_ACCOUNT.format("first"))
    small.run("backup", tmp_path / "small")

    grown.run("restore", tmp_path / "small")
    assert grown.json("search", "heron") == small.json("search", "heron")
    assert grown.run("shell", "-v0", "-c", ADD_AN_ACCOUNT.format("second")).stdout == "2\n"

    grown.run("backup", tmp_path / "grown")
    shrunk.run("restore", tmp_path / "grown")
    assert shrunk.json("search", "heron") == small.json("search", "heron")
    assert shrunk.rows("SELECT username FROM auth_user ORDER BY id") == [("first",), ("second",)]

import pytest

from portal.review import logins

REFUSAL = "Too many failed attempts to sign in. Try again in 15 minutes."


@pytest.fixture
def sign_in(client, admin_user, settings):
    settings.RATE_LIMITS = True

    def attempt(password, name="admin", visitor="192.0.2.1"):
        client.logout()
        fields = {"username": name, "password": password, "next": "/admin/"}
        return client.post("/admin/login/", fields, REMOTE_ADDR=visitor)

    return attempt


def test_a_guesser_is_stopped_even_with_the_right_password_but_the_owner_is_not(sign_in):
    for _ in range(logins.FAILURES_OF_ONE_GUESSER):
        assert REFUSAL not in sign_in("wrong").text
    for _ in range(logins.FAILURES_AT_AN_ACCOUNT):
        assert REFUSAL in sign_in("password").text
    assert sign_in("password", visitor="192.0.2.2").status_code == 302


def test_one_address_cannot_try_many_accounts(sign_in):
    for number in range(logins.FAILURES_OF_AN_ADDRESS):
        sign_in("wrong", name=f"user{number}")
    assert REFUSAL in sign_in("password").text


def test_many_addresses_cannot_try_one_account(sign_in):
    for number in range(logins.FAILURES_AT_AN_ACCOUNT):
        sign_in("wrong", name="Admin", visitor=f"198.51.100.{number}")
    assert REFUSAL in sign_in("password").text


def test_signing_in_is_not_a_failure(sign_in):
    assert {sign_in("password").status_code for _ in range(10)} == {302}

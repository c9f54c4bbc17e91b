import re

import pytest
from django.contrib.auth.models import User

from portal.webmasters import accounts
from tests.support.webmasters import text_of

pytestmark = pytest.mark.django_db
EMAIL, PASSWORD = "o'neil@example.org", "a long walk north"


def sign_up(client, email=EMAIL, password=PASSWORD, **more):
    fields = {"email": email, "password1": password, "password2": password} | more
    return client.post("/webmasters/sign-up", fields, follow=True)


def sign_in(client, password=PASSWORD, query=""):
    fields = {"username": f" {EMAIL.upper()}", "password": password}
    return client.post(f"/webmasters/sign-in{query}", fields, follow=True)


@pytest.fixture
def user(settings):
    settings.EMAIL_ENABLED = True
    return User.objects.create_user(EMAIL, EMAIL, PASSWORD)


def test_signing_up_signs_in_and_never_makes_staff(client):
    assert "You have no site yet" in text_of(sign_up(client, is_staff="on", is_superuser="on"))
    user = User.objects.get()
    assert (user.email, user.is_staff, user.is_superuser) == (EMAIL, False, False)
    assert client.get("/admin/").status_code == 302
    assert "Create an account" in text_of(client.post("/webmasters/sign-out", follow=True))
    assert "You have no site yet" in text_of(sign_in(client))


@pytest.mark.parametrize(
    ("email", "password", "told"),
    [
        (EMAIL.upper(), PASSWORD, "already an account"),
        ("admin", PASSWORD, "valid email address"),
        ("bob@example.org", "password", "too common"),
    ],
)
def test_a_bad_sign_up_is_told_why(client, user, email, password, told):
    assert told in text_of(sign_up(client, email, password))
    assert User.objects.count() == 1


def test_sign_ups_are_limited(client):
    statuses = [sign_up(client, f"{n}@example.org").status_code for n in range(11)]
    assert statuses == [200] * accounts.SIGN_UPS_PER_HOUR + [429]


def test_guessing_a_password_is_limited(client, user):
    for _ in range(5):
        assert "password is wrong" in text_of(sign_in(client, "guess"))
    assert "Too many failed attempts" in text_of(sign_in(client))


def test_signing_in_leads_to_no_other_site(client, user):
    response = sign_in(client, query="?next=https://bob.example/")
    assert response.redirect_chain == [("/webmasters/", 302)]


def test_a_mailed_link_to_the_public_address_resets_the_password_once(
    client, user, settings, mailoutbox
):
    settings.PUBLIC_ORIGIN, settings.ALLOWED_HOSTS = "https://search.example", ["*"]
    client.post("/webmasters/reset", {"email": EMAIL}, HTTP_HOST="forged.example")
    link = re.search(r"https://search\.example(/\S+)", mailoutbox[0].body)[1]
    fields = dict.fromkeys(["new_password1", "new_password2"], "another long walk")
    assert "was changed" in text_of(client.post(client.get(link).url, fields, follow=True))
    assert "expired or was already used" in text_of(client.get(link, follow=True))
    assert "Your sites" in text_of(sign_in(client, "another long walk"))


def test_resets_tell_nobody_who_has_an_account_and_flood_no_mailbox(client, user, mailoutbox):
    User.objects.create_superuser("admin", "admin@example.org", PASSWORD)
    emails = [EMAIL] * 3 + ["nobody@example.org", "admin@example.org", EMAIL]
    replies = [client.post("/webmasters/reset", {"email": e}, follow=True) for e in emails]
    assert len({text_of(reply) for reply in replies[:5]}) == 1
    assert replies[5].status_code == 429
    assert [mail.to for mail in mailoutbox] == [[EMAIL]] * accounts.MAILS_PER_HOUR


def test_without_mail_the_reset_page_says_to_ask_the_operator(client, user, settings, mailoutbox):
    settings.EMAIL_ENABLED = False
    assert "Ask its operator" in text_of(client.post("/webmasters/reset", {"email": EMAIL}))
    assert mailoutbox == []


def test_a_password_is_changed_with_the_old_one(client, user):
    sign_in(client)
    fields = dict.fromkeys(["new_password1", "new_password2"], "another long walk")
    response = client.post("/webmasters/password", fields | {"old_password": PASSWORD}, follow=True)
    assert "Your sites Your password was changed." in text_of(response)

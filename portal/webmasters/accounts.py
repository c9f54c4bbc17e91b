"""Webmasters' accounts. The e-mail address is the user name, so none can pass for `admin`."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import login, views
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from django.views.generic import FormView

from portal.runtime import bulk, ratelimit
from portal.webmasters import reach
from portal.webmasters.limits import HOUR, refusing_form

SIGN_UPS_PER_HOUR = 10  # attempts, from one visitor
RESETS_PER_HOUR = 5  # from one visitor
MAILS_PER_HOUR = 2  # to one address

_PASSWORD_RULES = _("At least 8 characters, and not a common password.")
_TAKEN = _("There is already an account with this address.")


class AddressField(forms.EmailField):
    def __init__(self) -> None:
        widget = forms.EmailInput({"autocomplete": "username"})
        super().__init__(label=_("E-mail address"), max_length=150, widget=widget)

    def to_python(self, value: str | None) -> str:
        return (super().to_python(value) or "").lower()


class SignUpForm(auth_forms.BaseUserCreationForm):
    email = AddressField()

    class Meta:
        model = User
        fields = ("email",)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["password1"].help_text = _PASSWORD_RULES
        self.fields["password2"].help_text = ""

    def clean_email(self) -> str:
        address = self.cleaned_data["email"]
        if User.objects.filter(username__iexact=address).exists():
            raise forms.ValidationError(_TAKEN)
        self.instance.username = address
        return address


class SignInForm(auth_forms.AuthenticationForm):
    username = AddressField()
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": _("The e-mail address or the password is wrong.")
    }


class ResetForm(auth_forms.PasswordResetForm):
    email = AddressField()

    def get_users(self, email: str) -> list[Any]:
        """An administrator's password is not reset from the public side."""
        return [user for user in super().get_users(email) if not user.is_staff]


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    template = "webmasters/accounts/sign_up.html"
    if request.method != "POST":
        return render(request, template, {"form": SignUpForm()})
    form = SignUpForm(request.POST)
    visitor = ratelimit.visitor_address(request)
    if not (verdict := ratelimit.allow("sign-up", visitor, SIGN_UPS_PER_HOUR, HOUR)):
        return refusing_form(request, template, {"form": form}, verdict.wait)
    if form.is_valid():
        user = form.save(commit=False)  # hashing is slow, so it is done outside the lock
        try:
            with bulk.writing():
                user.save()
        except IntegrityError:  # the form was sent twice at once
            form.add_error("email", _TAKEN)
        else:
            login(request, user)
            return redirect("console")
    return render(request, template, {"form": form}, status=400)


@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: HttpRequest) -> HttpResponse:
    template = "webmasters/accounts/reset.html"
    is_sent = request.method == "POST" and settings.EMAIL_ENABLED
    form = ResetForm(request.POST if is_sent else None)
    context = {"form": form, "can_mail": settings.EMAIL_ENABLED}
    if not form.is_valid():
        return render(request, template, context, status=400 if is_sent else 200)
    visitor = ratelimit.visitor_address(request)
    if not (verdict := ratelimit.allow("reset", visitor, RESETS_PER_HOUR, HOUR)):
        return refusing_form(request, template, context, verdict.wait)
    if ratelimit.allow("reset-mail", form.cleaned_data["email"], MAILS_PER_HOUR, HOUR):
        form.save(
            domain_override=reach.own_origin(),
            subject_template_name="webmasters/accounts/reset_subject.txt",
            email_template_name="webmasters/accounts/reset_mail.txt",
        )
    messages.success(request, _("If this address has an account, a link is on its way to it."))
    return redirect("console-sign-in")


class _PasswordChange(FormView):
    template_name = "webmasters/accounts/password.html"

    def get_form(self, form_class: Any = None) -> forms.BaseForm:
        form = super().get_form(form_class)
        form.fields["new_password1"].help_text = _PASSWORD_RULES
        form.fields["new_password2"].help_text = ""
        return form

    def get_success_url(self) -> str:
        messages.success(self.request, _("Your password was changed."))
        return reverse("console" if self.request.user.pk else "console-sign-in")


class ChooseAfterReset(_PasswordChange, views.PasswordResetConfirmView):
    pass


class ChangePassword(_PasswordChange, views.PasswordChangeView):
    pass


sign_in = views.LoginView.as_view(
    template_name="webmasters/accounts/sign_in.html", form_class=SignInForm, next_page="console"
)
sign_out = views.LogoutView.as_view(next_page="console")

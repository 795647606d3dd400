"""Presets are edited here."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.languages import other_languages
from games.engine import CONVENTIONS, Conventions
from games.tables.domain.clock import Clock
from games.tables.domain.combinations import objections, usual_size
from games.tables.models import Preset
from games.tables.web.convention_fields import convention_field
from games.wording.conventions import FAMILIES, TEXTS, keys_of

NAME_FIELDS = {f"name_{code}": code for code in other_languages()}


class PresetForm(forms.ModelForm[Preset]):
    # Outside the model's validation, whose constraint would refuse a new default while there is an old one.
    is_default = Preset._meta.get_field("is_default").formfield()
    adjustable = forms.MultipleChoiceField(
        label=_("Conventions that a host may change"),
        choices=[(key, title) for key, (title, _explanation) in TEXTS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = {field: self.instance.translations.get(code) for field, code in NAME_FIELDS.items()}
        self.initial = {**self.instance.conventions.as_dict(), **names, **self.initial}
        self.initial.setdefault("is_default", self.instance.is_default)

    def clean_clocks(self) -> str:
        return " ".join(map(str, dict.fromkeys(Clock.parse_all(self.cleaned_data["clocks"]))))

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        self.instance.translations = {
            code: data[field] for field, code in NAME_FIELDS.items() if data.get(field)
        }
        if self.instance.is_default and not data["is_default"]:
            self.add_error("is_default", gettext("To change the default, make another preset the default."))
        elif data["is_default"] and data["is_retired"]:
            self.add_error("is_retired", gettext("The default preset cannot be retired."))
        if "max_stake" in data and data.get("min_stake", 0) > data["max_stake"]:
            self.add_error("min_stake", gettext("The lowest stake must not be above the highest."))
        if data.keys() >= CONVENTIONS.keys():
            self._clean_conventions(Conventions.from_dict({key: data[key] for key in CONVENTIONS}))

    def _clean_conventions(self, conventions: Conventions) -> None:
        self.instance.convention_values = conventions.as_dict()
        # "Play now" seats three at the default preset.
        size = 3 if self.cleaned_data.get("is_default") else usual_size(conventions)
        found = objections(conventions, size=size, stake=self.cleaned_data.get("max_stake", 0))
        if errors := {"max_stake" if field == "stake" else field: message for field, message in found}:
            raise ValidationError(errors)


PresetForm.declared_fields.update({key: convention_field(key) for key in CONVENTIONS})
PresetForm.declared_fields.update(
    {
        field: forms.CharField(label=other_languages()[code], max_length=40, required=False)
        for field, code in NAME_FIELDS.items()
    }
)


@admin.register(Preset)
class PresetAdmin(admin.ModelAdmin[Preset]):
    form = PresetForm
    exclude = ["is_default"]
    list_display = ["name", "differences", "max_stake", "may_be_rated", "is_default", "is_retired"]
    fieldsets: ClassVar[Any] = [
        (
            None,
            {
                "fields": [
                    "name",
                    *NAME_FIELDS,
                    "is_default",
                    "first_for",
                    "is_retired",
                    "may_be_rated",
                    "clocks",
                ]
            },
        ),
        (_("Stakes"), {"fields": ["min_stake", "max_stake", "payout"]}),
        *[(title, {"fields": keys_of(family)}) for family, title in FAMILIES.items()],
        (_("What a host may change"), {"fields": ["adjustable"]}),
    ]

    @admin.display(description=_("Differences from the classic game"))
    def differences(self, preset: Preset) -> str:
        return ", ".join(map(str, preset.differences)) or "—"

    def save_model(self, request: HttpRequest, obj: Preset, form: PresetForm, change: bool) -> None:
        obj.is_default = form.cleaned_data["is_default"]
        if obj.is_default:
            Preset.objects.exclude(pk=obj.pk).update(is_default=False)
        super().save_model(request, obj, form, change)

    def has_delete_permission(self, request: HttpRequest, obj: Preset | None = None) -> bool:
        """Presets are retired instead."""
        return False

from typing import Any

from django import forms

from accounts import names


class NameField(forms.CharField):
    """A player's name, or a part of one. It is tidied before it is measured."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "max_length": names.MAX_LENGTH})

    def to_python(self, value: Any) -> str:
        return names.tidy_name(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        typing = {"maxlength": str(names.MAX_TYPED_LENGTH), "autocapitalize": "none"}
        return super().widget_attrs(widget) | typing
